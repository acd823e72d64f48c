/* The layers of sound. Levels are in dB below full scale, for both channels together. */
#pragma once

#include "sound_scene.h"

/* Lapping, whitecaps and the roar of the open sea; water against structures; and the sound under water. */
void add_water_sound(struct spectrum *spectrum, const struct sound_scene *scene);
/* Each wave's crash, bore, swash and backwash. */
void add_surf_sound(struct spectrum *spectrum, const struct sound_scene *scene);
/* Wind, rain and thunder. */
void add_weather_sound(struct spectrum *spectrum, const struct sound_scene *scene);
/* The big wave's crash, and the splashes, the blow and the swimming of an event's animals. */
void add_event_sound(struct spectrum *spectrum, const struct sound_scene *scene);
