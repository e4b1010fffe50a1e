## The hero's abilities, with their keys, costs, charges and cooldowns.
extends HudPart

const SLOT := 58
const GAP := 10


func _draw() -> void:
	var slots := game.hero.actor.get_abilities()
	var left := (size.x - slots.size() * (SLOT + GAP) + GAP) / 2
	for i in slots.size():
		_draw_slot(slots[i], Rect2(left + i * (SLOT + GAP), 0, SLOT, SLOT))


func _draw_slot(slot: Dictionary, area: Rect2) -> void:
	var keyed := InputMap.has_action(slot.ability)
	var outcome: int = game.hero.actor.can_act(slot.ability, Vector3.ZERO).outcome if keyed else LedgerWorld.DONE
	var usable := outcome == LedgerWorld.DONE
	var tint := Style.colour(slot.ability)
	draw_style_box(Style.box(Style.PANEL, Color(tint, 0.8) if usable else Style.EDGE), area)
	if usable:
		Style.glow(self, area.get_center(), SLOT * 0.55, Color(tint, 0.3))
	Icons.paint(self, slot.ability, area.get_center() + Vector2(0, 2), 13, Color(tint, 1.0 if usable else 0.3))
	if slot.remaining > 0:
		var spent := area.grow_side(SIDE_TOP, -SLOT * (1 - slot.remaining / slot.cooldown))
		draw_style_box(Style.box(Color(tint, 0.16)), spent)
	if outcome == LedgerWorld.COOLDOWN:
		Style.write(self, area.get_center() + Vector2(0, 7), "%.1f" % slot.remaining, 19)
	for cost: float in slot.costs.values():
		var ink := Style.HARM if outcome == LedgerWorld.CANNOT_AFFORD else Style.MANA.lightened(0.35)
		Style.write(self, area.end - Vector2(5, 5), "%d" % cost, 11, ink, 1)
	if slot.max_charges > 1:
		Style.write(self, area.end - Vector2(5, 5), "×%d" % slot.charges, 11, Style.TEXT, 1)
	Style.write(self, area.position + Vector2(5, 13), _key(slot.ability) if keyed else "auto" if slot.auto else "", 10, Style.TEXT, 0)
	Style.write(self, Vector2(area.get_center().x, area.end.y + 15), slot.ability, 12, Style.FAINT)


func _key(action: StringName) -> String:
	return (InputMap.action_get_events(action)[0] as InputEventKey).as_text_physical_keycode()
