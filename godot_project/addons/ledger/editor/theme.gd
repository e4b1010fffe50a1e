@tool
## The editor theme's colours, icons and settings, and helpers that make the small controls of every panel.
extends RefCounted

const TAB_ICON := preload("icons/tab.tres")
const CATALOG_ICON := preload("icons/catalog.tres")
const PLAY_ICON := preload("icons/play.tres")
const ACTOR_ICON := preload("icons/actor.tres")


## Godot scales and tints only its own icons, and those that it imports.
static func fit_icons() -> void:
	for texture: DPITexture in [TAB_ICON, CATALOG_ICON, PLAY_ICON, ACTOR_ICON]:
		texture.base_scale = EditorInterface.get_editor_scale()
	var tab: DPITexture = TAB_ICON
	tab.color_map = {Color("e0e0e0"): Color("e0e0e0" if color(&"font_color").v > 0.5 else "5a5a5a")}


static func color(name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(name, &"Editor")


static func dim() -> Color:
	return Color(color(&"font_color"), 0.55)


static func icon(name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, &"EditorIcons")


static func file_icon(path: String) -> Texture2D:
	return PLAY_ICON if path.ends_with(".play") else CATALOG_ICON


static func code_font() -> Font:
	return EditorInterface.get_editor_theme().get_font(&"source", &"EditorFonts")


static func setting(name: String) -> Variant:
	return EditorInterface.get_editor_settings().get_setting(name)


static func syntax_color(name: String) -> Color:
	return setting("text_editor/theme/highlighting/%s_color" % name)


static func scaled(pixels: float) -> int:
	return roundi(pixels * EditorInterface.get_editor_scale())


static func count_text(count: int, noun: String) -> String:
	return "%d %s%s" % [count, noun, "" if count == 1 else "s"]


## Adds a flat button whose icon follows the theme. [param key] works while the button shows.
static func add_button(parent: Control, text: String, icon_name: StringName, pressed: Callable, tip := "", key := 0) -> Button:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tip
	button.accessibility_name = text if text else tip
	button.theme_type_variation = &"FlatButton"
	button.focus_mode = Control.FOCUS_ACCESSIBILITY
	if icon_name:
		button.theme_changed.connect(func() -> void: button.icon = icon(icon_name))
	if key:
		var event := InputEventKey.new()
		event.keycode = (key & KEY_CODE_MASK) as Key
		event.command_or_control_autoremap = key & KEY_MASK_CTRL != 0
		event.shift_pressed = key & KEY_MASK_SHIFT != 0
		event.alt_pressed = key & KEY_MASK_ALT != 0
		button.shortcut = Shortcut.new()
		button.shortcut.events = [event]
	button.pressed.connect(pressed)
	parent.add_child(button)
	return button


## Adds a label that takes the spare width of a row, and never widens it.
static func add_label(parent: Control) -> Label:
	var label := Label.new()
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	parent.add_child(label)
	return label


static func add_field(parent: Control, placeholder: String) -> LineEdit:
	var field := LineEdit.new()
	field.placeholder_text = placeholder
	field.accessibility_name = placeholder
	field.clear_button_enabled = true
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(field)
	return field


static func add_row(parent: Control) -> HBoxContainer:
	var row := HBoxContainer.new()
	parent.add_child(row)
	return row
