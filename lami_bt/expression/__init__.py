"""The Expresser: clips, gaze and blending; calls and results in plain words."""
