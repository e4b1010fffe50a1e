class_name LedgerTooltip
extends RichTextLabel
## Describes an ability, an effect or another part of the rules, with the numbers that an actor has now.
##
## [LedgerAbilityButton] and [LedgerBuffBar] show one under the mouse. Put one in a panel to keep it on screen.
## The rules' words are shown as plain text, and never read as BBCode.
##
## It is themed as a [RichTextLabel]. The theme type [code]LedgerTooltip[/code] adds the constants [code]icon_size[/code] and
## [code]width[/code], and the colours [code]title_color[/code], [code]detail_color[/code] and [code]modifier_color[/code].

const Look := preload("look.gd")
const Source := preload("source.gd")

const REFRESH_MSEC := 250

## The actor whose numbers are shown. When empty, it is the nearest [LedgerActor] above this node.
@export var actor: LedgerActor
## What kind of name [member subject] is.
@export_enum("ability", "effect", "archetype", "stat", "pool", "portion") var kind := "ability"
## The name to describe.
@export var subject: StringName
## Adds what an ability would deal and heal, from [method LedgerActor.estimate].
@export var show_estimate := true

var _look := Look.new(self, &"LedgerTooltip")
var _source := Source.new(self)
var _shown := []
var _shown_subject := []
var _next_refresh := 0


func _init() -> void:
	fit_content = true
	mouse_filter = MOUSE_FILTER_IGNORE


func _ready() -> void:
	if custom_minimum_size.x == 0.0:
		custom_minimum_size.x = _look.constant(&"width")
	refresh()


func _process(_delta: float) -> void:
	if is_visible_in_tree() and (Time.get_ticks_msec() >= _next_refresh or _shown_subject != [actor, kind, subject]):
		refresh()


func _notification(what: int) -> void:
	if what in [NOTIFICATION_THEME_CHANGED, NOTIFICATION_TRANSLATION_CHANGED]:
		_shown = [null]
		_next_refresh = 0
		# A language is often chosen in a pause menu, while _process does not run.
		if is_node_ready() and not can_process():
			refresh.call_deferred()


## Returns a new tooltip for [method Control._make_custom_tooltip] to return, or null if the actor has been freed.
static func about(holder: Variant, of_kind: StringName, named: StringName) -> RichTextLabel:
	if not is_instance_valid(holder):
		return null
	var tooltip := new()
	tooltip.actor = holder
	tooltip.kind = of_kind
	tooltip.subject = named
	return tooltip


## Reads the actor now. The tooltip does this four times a second.
func refresh() -> void:
	_next_refresh = Time.get_ticks_msec() + REFRESH_MSEC
	_shown_subject = [actor, kind, subject]
	var parts := []
	if _source.follow(actor) and subject and _source.describe(kind, subject):
		var description := _source.actor.describe(kind, subject)
		parts = [description, _details(description), _results(description)]
	if parts != _shown:
		_shown = parts
		clear()
		if parts:
			_write.callv(parts)


func _write(description: Dictionary, details: PackedStringArray, results: PackedStringArray) -> void:
	var texture := _source.icon(description)
	if texture:
		add_image(texture, 0, _look.constant(&"icon_size"))
		add_text(" ")
	push_bold()
	push_color(_look.color(&"title_color"))
	add_text(description.title)
	pop_all()
	_add_line(" · ".join(details), _look.color(&"detail_color"))
	_add_line(description.text, get_theme_color(&"default_color"))
	_add_line("\n".join(results), _look.color(&"modifier_color"))


func _add_line(words: String, color: Color) -> void:
	if words:
		push_color(color)
		add_text("\n" + words)
		pop()


func _details(description: Dictionary) -> PackedStringArray:
	var details := PackedStringArray()
	for pool: StringName in description.get("costs", {}):
		details.append("%s %s" % [Look.number(description.costs[pool]), _source.describe(&"pool", pool).title])
	if description.get("range", 0.0) > 0.0:
		details.append(tr("Range %s") % Look.number(description.range))
	if description.get("cast", 0.0) > 0.0:
		details.append((tr("%s channel") if description.channel else tr("%s cast")) % _length(description.cast, &""))
	if description.get("cooldown", 0.0) > 0.0:
		details.append(tr("%s cooldown") % _length(description.cooldown, description.counts))
	if description.get("duration", 0.0) > 0.0:
		details.append(tr("Lasts %s") % _length(description.duration, description.counts))
	return details


func _results(description: Dictionary) -> PackedStringArray:
	var results := PackedStringArray()
	for modifier: Dictionary in description.get("modifiers", []):
		results.append(modifier.text)
	if kind == "ability" and show_estimate:
		var estimate := _source.actor.estimate(subject)
		if estimate.damage.high > 0.0:
			results.append(tr("Damage: %s") % _spread(estimate.damage))
		if estimate.healing.high > 0.0:
			results.append(tr("Healing: %s") % _spread(estimate.healing))
	return results


func _length(length: float, counts: StringName) -> String:
	return "%s %s" % [Look.number(length), tr(counts)] if counts else tr("%ss") % Look.number(length)


static func _spread(spread: Dictionary) -> String:
	var low := Look.number(spread.low)
	var high := Look.number(spread.high)
	return low if low == high else "%s–%s" % [low, high]
