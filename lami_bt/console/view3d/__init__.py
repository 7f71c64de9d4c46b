"""The live 3D scene. `edits` runs beside the tree, the rest in the console."""
