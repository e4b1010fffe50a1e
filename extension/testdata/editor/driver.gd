@tool
## Runs the suites named on the command line, each test_ method in turn.
extends EditorPlugin

var failures := 0


func _ready():
	var settings = EditorInterface.get_editor_settings()
	settings.set_setting("run/window_placement/game_embed_mode", -1)
	settings.set_setting("text_editor/appearance/caret/caret_blink", false)
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 7000)
	var files = EditorInterface.get_resource_filesystem()
	# Drawing in software would take most of a test's time.
	RenderingServer.render_loop_enabled = false
	await files.sources_changed
	while files.is_scanning():
		await get_tree().process_frame
	for i in 10:
		await get_tree().process_frame
	var suite
	for name in OS.get_cmdline_user_args():
		suite = load("res://addons/driver/%s.gd" % name).new()
		add_child(suite)
		for method in suite.get_script().get_script_method_list():
			if method.name.begins_with("test_") and not failures:
				print("driver: %s.%s at %d ms" % [name, method.name, Time.get_ticks_msec()])
				await suite.call(method.name)
	print("driver: %d suites ran, %d failures" % [OS.get_cmdline_user_args().size(), failures])
	EditorInterface.stop_playing_scene()
	if failures:
		get_tree().quit(1)
	else:
		get_tree().create_timer(20).timeout.connect(get_tree().quit.bind(1))
		suite.leave()
