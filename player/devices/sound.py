"""Playing the sound effects. With no sound device it is silent."""

import atexit
import ctypes
from functools import cache
from typing import Any

from player.devices.sdl import load_sdl
from player.devices.synthesis import RATE, SCORES, synthesise

# 12 ms: under a frame of delay.
_BUFFER_SAMPLES = 512


def _would_wait_in_vain(sdl: Any) -> bool:
    """Asked for a device when Windows has none, SDL retries for eight seconds.

    Other systems can have a default device that they do not list.
    """
    return bool(sdl.SDL_GetCurrentAudioDriver() == b"wasapi" and not sdl.SDL_GetNumAudioDevices(0))


class Speaker:
    """The sound device, with every effect ready to play."""

    def __init__(self) -> None:
        self._mixer: Any = None
        # SDL plays straight from these buffers, so they are kept as long as their chunks.
        self._sounds: dict[str, tuple[Any, Any]] = {}
        sdl = load_sdl()
        if sdl is None or sdl.SDL_InitSubSystem(sdl.SDL_INIT_AUDIO) or _would_wait_in_vain(sdl):
            return
        mixer = sdl.sdlmixer
        if mixer.Mix_OpenAudioDevice(RATE, sdl.AUDIO_S16SYS, 1, _BUFFER_SAMPLES, None, 0):
            return
        self._mixer = mixer
        mixer.Mix_AllocateChannels(len(SCORES))
        for name, notes in SCORES.items():
            samples = synthesise(notes)
            buffer = (ctypes.c_ubyte * len(samples)).from_buffer_copy(samples)
            self._sounds[name] = mixer.Mix_QuickLoad_RAW(buffer, len(samples)), buffer

    @property
    def available(self) -> bool:
        return self._mixer is not None

    def play(self, name: str, volume: int) -> None:
        """Play an effect at a volume in percent. Each has a channel, so a repeat restarts it."""
        if self._mixer is not None and volume:
            channel = list(SCORES).index(name)
            loudness = max(1, round(self._mixer.MIX_MAX_VOLUME * (volume / 100) ** 2))
            self._mixer.Mix_Volume(channel, loudness)
            self._mixer.Mix_PlayChannel(channel, self._sounds[name][0], 0)

    def close(self) -> None:
        """Give up the sound device, and be silent from now on."""
        if self._mixer is not None:
            self._mixer.Mix_CloseAudio()
            self._mixer = None


@cache
def speaker() -> Speaker:
    """Return the application's one speaker, opening it on first use."""
    opened = Speaker()
    # The audio thread must stop before Python frees the buffers that it reads.
    atexit.register(opened.close)
    return opened
