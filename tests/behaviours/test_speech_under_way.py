from lami_bt.behaviours.reflexes import Listen
from lami_bt.scene.events import SOMEBODY, Utterance


def test_listening_starts_with_the_first_sound_and_lasts_through_the_sentence(rig):
    rig.room.senses.unfinished = [Utterance("Felix", "")]
    rig.tick()
    assert rig.recorded("expression", gaze="Felix", clips=["listen_to_person"])
    rig.tick(seconds=3)
    assert rig.head.looks_at("Felix") and not rig.recorded("event") and not rig.recorded("turn")


def test_a_speaker_who_cannot_be_told_is_listened_to_as_well(rig):
    rig.room.senses.unfinished = [Utterance(SOMEBODY, "")]
    assert rig.tick(Listen(rig.robot), seconds=2).name == "RUNNING"


def test_patience_lasts_while_the_answer_is_being_spoken_but_not_for_ever(make_rig):
    rig = make_rig(patience_s=1)
    rig.hears("Felix -> Daniel: Where is the salt?")
    rig.tick(seconds=0.5)
    rig.room.senses.unfinished = [Utterance("Daniel", "it is")]
    rig.tick(seconds=5)
    assert not rig.recorded("turn")
    rig.tick(seconds=6)
    assert rig.recorded("turn")


def test_speech_that_did_not_sound_fails_with_the_cause(rig):
    rig.room.voice.failed = "The loudspeaker is gone."
    outcome = rig.call("speak", person_name="Felix", text="Hello.")
    assert not outcome.ok and "The loudspeaker is gone." in outcome.text
