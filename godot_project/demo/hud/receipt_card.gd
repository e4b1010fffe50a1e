## Shows the receipt of what is under the pointer: a stat, or the last hit that a fighter took.
extends HudPart

const ROW := 19
const FONT_SIZE := 13
const MARGIN := 14


class Row:
	var text: String
	var place: String
	var depth: int
	var tint: Color


@export var stat_sheet: StatSheet

var rows: Array[Row] = []

var _last_hits: Dictionary[int, Dictionary] = {}
var _fighter: Fighter


func _ready() -> void:
	await game.ready
	game.world.actor_gone.connect(func(actor: int) -> void: _last_hits.erase(actor))


func _process(delta: float) -> void:
	super(delta)
	for receipt in game.world.take_receipts():
		if receipt.event == &"Damage" and game.world.is_alive(receipt.actor):
			_last_hits[receipt.actor] = receipt
	rows.clear()
	_fighter = _hovered_fighter()
	if stat_sheet.hovered():
		_add_stat(game.hero.actor.explain(stat_sheet.hovered()))
	elif _fighter:
		_add_hit(_last_hits[_fighter.actor.get_id()])


func _hovered_fighter() -> Fighter:
	for fighter: Fighter in get_tree().get_nodes_in_group(&"fighters"):
		if fighter.actor.get_id() in _last_hits and pointer.distance_to(_on_screen(fighter)) < fighter.radius + 14:
			return fighter
	return null


func _on_screen(fighter: Fighter) -> Vector2:
	return fighter.get_global_transform_with_canvas().origin


## A hit's full receipt is too wide for a fight, so the card keeps the rules that changed it, and what they read.
func _add_hit(hit: Dictionary) -> void:
	var cause: String = hit.cause if hit.cause else "A hit"
	_add_row("%s on %s: %s" % [cause, _fighter.actor.archetype, _outcome(hit).get_slice(", landed", 0)], hit, 0, Style.GOLD)
	for line: Dictionary in hit.lines:
		if line.kind == "landed":
			_add_row(_outcome(line), line, 0, Style.GOLD)
		elif line.before != line.after and not line.reason:
			_add_row("%s: %s" % [line.name, _outcome(line)], line, 1, Style.TEXT)
			for read: Dictionary in line.lines:
				if read.kind == "stat" and read.value != 0:
					_add_row("%s is %s" % [read.name, Style.number(read.value)], read, 2, Style.FAINT)


func _add_stat(stat: Dictionary) -> void:
	_add_row("%s is %s" % [stat.name, Style.number(stat.value)], stat, 0, Style.GOLD)
	for line: Dictionary in stat.lines:
		_add_row(line.summary, line, 1, Style.TEXT)


func _outcome(line: Dictionary) -> String:
	return line.summary.rsplit(": ", true, 1)[-1]


func _add_row(text: String, line: Dictionary, depth: int, tint: Color) -> void:
	var row := Row.new()
	row.text = text
	row.place = "%s:%d" % [line.file.get_file(), line.line] if line.file and depth < 2 else ""
	row.depth = depth
	row.tint = tint
	rows.append(row)


func _draw() -> void:
	if rows.is_empty():
		return
	var width := 0.0
	for row in rows:
		var text := Style.bold.get_string_size(row.text + row.place, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE)
		width = maxf(width, text.x + row.depth * MARGIN)
	var card := Rect2(0, 0, width + MARGIN * 3, rows.size() * ROW + MARGIN * 2 + ROW)
	card.position = Vector2(size.x - card.size.x - 44, 612 - card.size.y)
	# The pointer is also the player's aim, so the card gets out of its way.
	if _fighter and card.grow(60).has_point(pointer):
		card.position.x = 44
	if _fighter:
		var at := _on_screen(_fighter)
		var edge := at.clamp(card.position, card.end)
		draw_circle(at, _fighter.radius + 12, Color(Style.GOLD, 0.8), false, 1, true)
		draw_line(at.move_toward(edge, _fighter.radius + 12), edge, Color(Style.GOLD, 0.35), 1, true)
	draw_style_box(Style.box(Style.PANEL, Color(Style.GOLD, 0.5)), card)
	var pen := card.position + Vector2(MARGIN, MARGIN + 10)
	Style.write(self, pen, "RECEIPT", 11, Style.FAINT, 0)
	for row in rows:
		pen.y += ROW
		Style.write(self, pen + Vector2(row.depth * MARGIN, 0), row.text, FONT_SIZE, row.tint, 0)
		Style.write(self, Vector2(card.end.x - MARGIN, pen.y), row.place, 11, Color(Style.MANA, 0.9), 1)
