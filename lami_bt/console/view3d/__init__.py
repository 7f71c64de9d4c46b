"""The live 3D scene. `poses` and `edits` run beside the tree, the rest in the console."""
