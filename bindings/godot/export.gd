# Has an export put the C library beside the program, or among a macOS app's frameworks, where FogLibrary.cs looks.
@tool
extends EditorExportPlugin

const LIBRARIES := {
	"windows": "res://addons/fogline/native/fogline_c.dll",
	"macos": "res://addons/fogline/native/libfogline_c.dylib",
	"linux": "res://addons/fogline/native/libfogline_c.so",
}


func _get_name() -> String:
	return "Fogline"


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	for system in LIBRARIES:
		if features.has(system) and FileAccess.file_exists(LIBRARIES[system]):
			add_shared_object(LIBRARIES[system], PackedStringArray(), "")
			return
	push_error("Fogline: addons/fogline/native has no library for this export's system")
