"""The Scene Narrator: who and what is where, who is hindered, and what just happened."""
