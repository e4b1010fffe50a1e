class_name ItemCard
extends VBoxContainer
## Describes an item, and what wearing it or taking it off would do to the hero.

const COLORS_BY_AFFIXES: Array[Color] = [Color("b8bccb"), Color("6fd17c"), Color("62aaff"), Color("d38bff")]
const BETTER := Color("7dea8b")
const WORSE := Color("ff7a6e")


static func color_of(item: LedgerActor) -> Color:
	return COLORS_BY_AFFIXES[mini(item.get_effects().size(), COLORS_BY_AFFIXES.size() - 1)]


## Returns a stat's value before and after an act, for each stat that it would change. The act is tried in a fork,
## so the comparison follows any rule.
static func compare(hero: LedgerActor, ability: StringName, item: LedgerActor) -> Dictionary[StringName, Vector2]:
	var trial := hero.get_world().fork()
	trial.act(hero.get_id(), ability, item.get_id())
	var changes: Dictionary[StringName, Vector2] = {}
	for stat in Bag.SHOWN_STATS:
		var values := Vector2(hero.read(stat), trial.read(hero.get_id(), stat))
		if values.x != values.y:
			changes[stat] = values
	trial.free()
	return changes


func _init(hero: LedgerActor, ability: StringName, item: LedgerActor) -> void:
	custom_minimum_size.x = 250
	add_theme_constant_override(&"separation", 1)
	var title: String = item.describe(&"archetype", item.get_archetype()).title
	var affixes := item.get_effects()
	if affixes:
		title += " " + item.describe(&"effect", affixes[0].effect).title
	_add_row(title, "", color_of(item), &"Heading")
	for stat in Bag.SHOWN_STATS:
		if item.read(stat) != 0.0:
			var sign_text := "+" if item.read(stat) > 0.0 else ""
			_add_row(item.describe(&"stat", stat).title, sign_text + Bag.stat_text(item, stat, item.read(stat)), Color.WHITE)
	add_child(HSeparator.new())
	_add_row(tr("If you wear it") if ability == &"Equip" else tr("If you take it off"), "", Color.WHITE, &"Hint")
	var changes := compare(hero, ability, item)
	for stat in changes:
		var change := changes[stat]
		var values := "%s  ›  %s" % [Bag.stat_text(hero, stat, change.x), Bag.stat_text(hero, stat, change.y)]
		_add_row(hero.describe(&"stat", stat).title, values, BETTER if change.y > change.x else WORSE)
	if changes.is_empty():
		_add_row(tr("Nothing changes"), "", Color.WHITE)


func _add_row(left: String, right: String, color: Color, style := &"") -> void:
	var row := Bag.row_of(left, right, style)
	row.modulate = color
	add_child(row)
