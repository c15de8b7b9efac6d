from schemas.settings import Settings


def test_a_player_who_had_the_sound_off_gets_no_music_either():
    volumes = [Settings.model_validate({"format": 1, "volume": n}).music_volume for n in (0, 70)]
    assert volumes == [0, 50]
