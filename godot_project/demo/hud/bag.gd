class_name Bag
extends PanelContainer
## Shows what the hero wears and carries, and the stats that come of it.

const SHOWN_STATS: Array[StringName] = [&"MaxHealth", &"Power", &"Haste", &"CritChance", &"Leech", &"Armour"]

var _shown := []

@onready var _game: Game = owner.owner


static func stat_text(actor: LedgerActor, stat: StringName, value: float) -> String:
	return "%d%s" % [roundi(value), actor.describe(&"stat", stat).meta.get("unit", "")]


static func row_of(left: String, right: String, style := &"") -> HBoxContainer:
	var row := HBoxContainer.new()
	row.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for words: String in [left, right]:
		var label := Label.new()
		label.text = words
		label.theme_type_variation = style
		row.add_child(label)
	(row.get_child(0) as Label).size_flags_horizontal = SIZE_EXPAND_FILL
	return row


func _process(_delta: float) -> void:
	var hero := _game.player.hero
	if not visible or not hero:
		return
	var items := hero.get_pile(&"Worn") + hero.get_pile(&"Bag")
	var stats := SHOWN_STATS.map(hero.read)
	var now := [Array(items).map(_game.world.get_actor_node), hero.get_pile(&"Worn"), stats, TranslationServer.get_locale()]
	if now != _shown:
		_shown = now
		_show_hero(hero)


func _show_hero(hero: LedgerActor) -> void:
	for child in %Worn.get_children() + %Carried.get_children() + %Stats.get_children():
		child.get_parent().remove_child(child)
		child.queue_free()
	_add_slots(%Worn, hero.get_pile(&"Worn"), 4, &"Unequip")
	_add_slots(%Carried, hero.get_pile(&"Bag"), int(hero.read(&"BagSize")), &"Equip")
	for stat in SHOWN_STATS:
		%Stats.add_child(row_of(hero.describe(&"stat", stat).title, stat_text(hero, stat, hero.read(stat))))


func _add_slots(grid: Container, items: PackedInt64Array, count: int, ability: StringName) -> void:
	for index in maxi(count, items.size()):
		var item := _game.world.get_actor_node(items[index]) if index < items.size() else null
		grid.add_child(ItemSlot.new(_game.player, ability, item))
