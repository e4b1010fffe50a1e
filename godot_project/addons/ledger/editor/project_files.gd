@tool
## The project's .ledger and .play files, as the FileSystem dock knows them.
extends RefCounted


static func list(folder: EditorFileSystemDirectory = EditorInterface.get_resource_filesystem().get_filesystem()) -> PackedStringArray:
	var paths := PackedStringArray()
	if folder == null:
		return paths
	for i in folder.get_file_count():
		if folder.get_file(i).get_extension() in ["ledger", "play"]:
			paths.append(folder.get_file_path(i))
	for i in folder.get_subdir_count():
		paths.append_array(list(folder.get_subdir(i)))
	return paths


static func is_inside(path: String) -> bool:
	return path.begins_with("res://") and not path.begins_with("res://../")


## The errors in catalogs as they are saved, which is how a game reads them.
static func saved_errors() -> Array[Dictionary]:
	var analysis := LedgerAnalysis.new()
	analysis.set_files(list())
	return analysis.get_problems().filter(func(problem: Dictionary) -> bool:
		return problem.severity == "error" and not problem.file.ends_with(".play"))


static func describe(problem: Dictionary) -> String:
	return "%s:%d: %s" % [problem.file, problem.line, problem.message]
