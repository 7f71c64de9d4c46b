"""The robot's geometry: arms as chains of joints, with capsules around their links."""
