## Runs plays on a LedgerWorld in the scene tree, with the output and the exit code of `ledger play`:
## godot --headless -s addons/ledger/play.gd -- [--hash] [--run TEXT] FILES
extends SceneTree

const USAGE := "usage: godot --headless -s addons/ledger/play.gd -- [--hash] [--run TEXT] FILES-OR-FOLDERS"
const WRONG_USAGE := 2


func _initialize() -> void:
	# The root is not in the tree until the first frame.
	await process_frame
	quit(_run(Array(OS.get_cmdline_user_args())))


func _run(args: Array) -> int:
	var paths := PackedStringArray()
	var hashes := false
	var title := ""
	while args:
		var arg: String = args.pop_front()
		if arg == "--hash":
			hashes = true
		elif arg == "--run" and args:
			title = args.pop_front()
		elif arg.begins_with("--run="):
			title = arg.trim_prefix("--run=")
		elif arg.begins_with("-"):
			printerr("%s is not an option here\n%s" % [arg, USAGE])
			return WRONG_USAGE
		else:
			paths.append(arg)
	if paths.is_empty():
		printerr(USAGE)
		return WRONG_USAGE

	# By name, so that this script still parses, and can say what is wrong, where the extension has not loaded.
	if not _load_extension():
		printerr("The Ledger extension did not load. Is its library for this system in addons/ledger/bin?")
		return 1
	var world: Node = ClassDB.instantiate(&"LedgerWorld")
	root.add_child(world)
	var report: Dictionary = world.call(&"run_plays", paths, hashes, title, _start_folder(paths))
	print(str(report.text).trim_suffix("\n"))
	return report.code


## A project that was never imported, as a fresh checkout in CI is, has not loaded its extensions.
func _load_extension() -> bool:
	if not ClassDB.class_exists(&"LedgerWorld"):
		var here: String = (get_script() as Script).resource_path.get_base_dir()
		GDExtensionManager.load_extension(here.path_join("ledger.gdextension"))
	return ClassDB.class_exists(&"LedgerWorld")


## --path moves Godot into the project, so a relative path is looked for where the shell was, and then in the project.
func _start_folder(paths: PackedStringArray) -> String:
	var shell := OS.get_environment("PWD")
	for path in paths:
		var full := shell.path_join(path)
		if shell and path.is_relative_path() and (FileAccess.file_exists(full) or DirAccess.dir_exists_absolute(full)):
			return shell
	return ProjectSettings.globalize_path("res://")
