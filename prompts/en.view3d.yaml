view3d:
  title: Scene
  viewpoint: View of
  viewpoint_hint: Shows what this person can reach, and what is hidden from them.
  hidden_by: behind {cover}
  names: Names
  reset_camera: Reset the camera
  object: Object
  object_hint: You can also drag an object across the table, or onto a person.
  person: Person
  give: Give it to them
  put_down: Have it put down
  name: File name
  default_name: my_scene
  save: Save as a scenario
  saved: Saved the scene as {path}.
