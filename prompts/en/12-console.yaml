wizard:
  cue: The operator started a turn.
  dropped: The action did not finish, so the calls that were queued behind it were dropped.

# The console and the thought screen.
console:
  voice_language: en-US
  replay: {play: Play, pause: Pause, time: Time, speed: Speed, only_shows: This is a replay. Nothing can be changed.}
  lost: The console fell behind, and missed {count} lines. The record has them all.
  restarted: The console's process ended. It was started again.
  given_up: The console's process keeps ending. The run goes on without it.
  robot: Robot
  everyone: everyone
  said: "{speaker} to {listener}"
  link: {connecting: Connecting, live: Live, lost: Not connected, ended: The run has ended}
  refused:
    full: "{count} pages are open. Close one."
    no_command: That is no command. Reload the page.
    too_fast: More than {count} commands a second. Slow down.
  offline: The console is not connected, so nothing was sent.
  header:
    planner: "Planner: {planner}"
    halt: Halt
    halt_key: Esc
    halted: Halted
    go_on: Go on
    put_down: Put down
    approve: Approve arm actions
    mute: Mute the robot's voice
    screen: Open the thought screen
    blocked_voice: The browser lets the robot speak once you have clicked on this page.
  tree: {title: Behaviour tree, RUNNING: running, SUCCESS: succeeded, FAILURE: failed, INVALID: idle}
  scene: {title: 3D scene, starting: Starting the 3D scene…, hidden: The 3D scene is off., toggle: Show the 3D scene}
  dialogue:
    title: Dialogue and thoughts
    speaker: Who speaks
    addressee: To whom
    nobody: no one named
    words: Say something…
    send: Say it
    passed: Step {step} passed
    failed: Step {step} failed
  talk:
    idle: Hold to talk
    opening: Opening the microphone…
    recording: Listening. Let go to send.
    recognising: Recognising…
    hold: Hold the button down for as long as you speak.
    insecure: A browser gives its microphone only to a page on localhost. Open the console through ssh -L.
    denied: The browser keeps the microphone from this page. Allow it in the address bar.
    no_microphone: The browser cannot open a microphone. Plug one in, or close the program that has it.
    no_words: No words were heard. Speak once the button is green, and closer to the microphone.
    not_ready: The recogniser is not ready, so the recording was dropped. Its first start fetches a model. Try again soon.
    busy: Another recording is being recognised. Try again.
    no_answer: The robot did not take the recording. Try again.
    no_sound: Send 16-bit mono samples at 16 kHz, as application/octet-stream.
    too_long: A recording may last {seconds} s. Say it in parts.
    too_many: More than {count} recordings a minute. Wait a little.
  cues:
    cue: What they do without words
    target: At what
    show: Act it out
    spot: a spot
    xy: x, y in metres
    not_xy: Give the spot as x, y in metres, such as 0.1, -0.2.
    kinds: {points: points at, looks_at: looks at, strains: strains for, searches: searches the table, holds_up: holds up}
  approval: {asks: "Allow this?", accept: Accept, reject: Reject}
  thoughts:
    sees: I see
    thinks: I am thinking…
    checks: I check
    says: I say to {listener}
    does: I do
    summary: My reasoning
    halted: Halted
    halted_detail: My arms hold still.
    lifted: Going on
    idle: I am listening.
    holds: {person: "Waiting: someone is close", stale: "Waiting: I cannot see", halt: Holding still}
    phases: {reach: Reaching, grasp: Grasping, carry: Carrying, pour: Pouring, offer: Offering, place: Setting down, return: Putting back, release: Letting go, retreat: Moving back, point: Pointing}
  timeline:
    title: Timeline
    model: Model
    planner: Planner
    speech: Speech
    face: Face
    arms: Arms
    request: request {number}
    planning: planning
    approval: approval
    held: held
    window: Seconds shown
    seconds: "{seconds} s"
    totals: In the latest turn
  wizard:
    title: Wizard
    absent: To pick the calls yourself, start with --planner wizard.
    waiting: The robot waits for your answer.
    working: The robot is carrying out your calls.
    idle: Nobody is waiting. What you run starts a turn.
    queued: "{count} queued."
    skill: Skill
    groups: {speech: Speech, arms: Arms, expression: Face, query: Queries}
    unset: "–"
    add: Add to list
    run: Run
    run_list: Run the list
    remove: Remove
    end_turn: End the turn afterwards
    silent: Stay silent
    finish: End the turn
    reason: Reason, for the thought screen
    not_json: '{field}: Write it as JSON, such as [1, 2].'
    stock_title: Say to
    stock:
      - "Yes."
      - "No."
      - One moment, please.
      - Let me help with that.
      - Here you are.
      - You're welcome.
      - Which one do you mean?
      - Could you say that again?
      - Sorry, I can't do that.
  clips:
    title: Clip editor
    open: Open a clip
    new: New clip
    name: Name
    description: What it shows. The model chooses by this.
    length: Length, s
    time: Time, s
    angle: Angle, °
    play: Play on the head
    remove: Remove the keyframe
    save: Save
    hint: Click on a line to add a keyframe, and drag to move it.
    too_fast: "{joint} cannot move this fast, and will lag behind the curve."
    saved: Saved as {path}. The planner's next request lists it.
    no_profile: Clips are saved into a profile. Make a folder, and start with --profile FOLDER.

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

