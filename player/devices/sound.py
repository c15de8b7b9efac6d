"""Playing the sound effects and the music. With no sound device it is silent."""

import atexit
import ctypes
from functools import cache
from typing import TYPE_CHECKING, Any

from player.devices.sdl import load_sdl
from player.devices.synthesis import RATE, SCORES, synthesise

if TYPE_CHECKING:
    import numpy as np

# 12 ms: under a frame of delay.
_BUFFER_SAMPLES = 512
# Two, so that one piece of music can fade out as the next fades in.
_MUSIC_CHANNELS = len(SCORES), len(SCORES) + 1
_FADE_MS = 400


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
        self._loops: dict[int, tuple[Any, np.ndarray]] = {}
        self._music_channel = _MUSIC_CHANNELS[0]
        # The samples that are looping.
        self.music: np.ndarray | None = None
        sdl = load_sdl()
        if sdl is None or sdl.SDL_InitSubSystem(sdl.SDL_INIT_AUDIO) or _would_wait_in_vain(sdl):
            return
        mixer = sdl.sdlmixer
        if mixer.Mix_OpenAudioDevice(RATE, sdl.AUDIO_S16SYS, 2, _BUFFER_SAMPLES, None, 0):
            return
        self._mixer = mixer
        mixer.Mix_AllocateChannels(len(SCORES) + len(_MUSIC_CHANNELS))
        for name, notes in SCORES.items():
            samples = synthesise(notes).repeat(2).tobytes()
            buffer = (ctypes.c_ubyte * len(samples)).from_buffer_copy(samples)
            self._sounds[name] = mixer.Mix_QuickLoad_RAW(buffer, len(samples)), buffer

    @property
    def available(self) -> bool:
        return self._mixer is not None

    def play(self, name: str, volume: int) -> None:
        """Play an effect at a volume in percent. Each has a channel, so a repeat restarts it."""
        if self._mixer is not None and volume:
            channel = list(SCORES).index(name)
            self._mixer.Mix_Volume(channel, self._loudness(volume))
            self._mixer.Mix_PlayChannel(channel, self._sounds[name][0], 0)

    def loop(self, samples: "np.ndarray | None", volume: int, paused: bool = False) -> None:
        """Loop stereo samples as the music, or fade it out for None. The same ones play on."""
        if (mixer := self._mixer) is None:
            return
        if samples is not self.music:
            self._end_music()
            self.music = samples
            if samples is not None:
                self._begin_music(samples)
        if samples is not None:
            # A fade would undo a change to the channel's own volume.
            mixer.Mix_VolumeChunk(self._loops[self._music_channel][0], self._loudness(volume))
            (mixer.Mix_Pause if paused else mixer.Mix_Resume)(self._music_channel)

    def _end_music(self) -> None:
        if self._mixer.Mix_Paused(self._music_channel):
            self._mixer.Mix_HaltChannel(self._music_channel)
        else:
            self._mixer.Mix_FadeOutChannel(self._music_channel, _FADE_MS)

    def _begin_music(self, samples: "np.ndarray") -> None:
        mixer = self._mixer
        channel = self._music_channel = sum(_MUSIC_CHANNELS) - self._music_channel
        mixer.Mix_HaltChannel(channel)
        if channel in self._loops:
            mixer.Mix_FreeChunk(self._loops[channel][0])
        start = samples.ctypes.data_as(ctypes.POINTER(ctypes.c_ubyte))
        self._loops[channel] = mixer.Mix_QuickLoad_RAW(start, samples.nbytes), samples
        mixer.Mix_Volume(channel, mixer.MIX_MAX_VOLUME)
        mixer.Mix_FadeInChannel(channel, self._loops[channel][0], -1, _FADE_MS)

    def _loudness(self, volume: int) -> int:
        return max(1, round(int(self._mixer.MIX_MAX_VOLUME) * (volume / 100) ** 2))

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
