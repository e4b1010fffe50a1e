@tool
## A file as it was last read or written, with the line ends and byte order mark that it is saved with.
extends RefCounted

const BOM: PackedByteArray = [0xEF, 0xBB, 0xBF]
const MAX_BYTES := 16 << 20

var path: String
var bytes := PackedByteArray()
## With LF line ends and no mark.
var text := ""
## Whether [member text] holds all that the bytes do. If not, saving it would lose some.
var is_text := true

var _has_bom := false
var _has_crlf := false


func _init(at: String) -> void:
	path = at


## The bytes on disk now, or null if there are none that can be read.
func read_disk() -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null or file.get_length() > MAX_BYTES:
		return null
	return file.get_buffer(file.get_length())


func set_bytes(from: PackedByteArray) -> void:
	bytes = from
	_has_bom = bytes.slice(0, BOM.size()) == BOM
	var body := bytes.slice(BOM.size()) if _has_bom else bytes
	var decoded := body.get_string_from_utf8()
	is_text = decoded.to_utf8_buffer() == body
	_has_crlf = decoded.count("\r\n") * 2 > decoded.count("\n")
	text = decoded.replace("\r\n", "\n").replace("\r", "\n")


## Returns why the file could not be written, or nothing.
func write(new_text: String) -> String:
	var encoded := (new_text.replace("\n", "\r\n") if _has_crlf else new_text).to_utf8_buffer()
	if _has_bom:
		encoded = BOM + encoded
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "%s could not be saved: %s." % [path, error_string(FileAccess.get_open_error())]
	file.store_buffer(encoded)
	file.close()
	# The editor writes beside a file and renames on closing, and no call reports that this failed.
	if FileAccess.get_file_as_bytes(path) != encoded:
		return "%s could not be saved: the disk may be full, or the file locked." % path
	bytes = encoded
	text = new_text
	return ""
