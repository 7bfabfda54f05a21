# Not tried in Godot: see docs/godot.md. It is GDScript, so that it can be enabled before the project is built.
@tool
extends EditorPlugin

var _export: EditorExportPlugin = preload("export.gd").new()


func _enter_tree() -> void:
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_export_plugin(_export)
