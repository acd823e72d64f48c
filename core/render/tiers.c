#include "tiers.h"

const struct tier *get_tier(const struct ocean_settings *settings)
{
	static const struct tier tiers[] = {
		[QUALITY_HIGH] = {{256, 4},
				  .mesh_cells = 52,
				  .taps = 3,
				  .has_bloom = true,
				  .scene_scale = 1,
				  .cloud_scale = 0.85,
				  .spray_sprite_count = 12000,
				  .caustic_size = 352,
				  .seafloor_size = 896,
				  .light_shaft_step_count = 22,
				  .light_shaft_texel_px = 3,
				  .mesh_targets = {1536, 1, 2},
				  .mesh_detail = 1},
		[QUALITY_MEDIUM] = {{256, 3},
				    .mesh_cells = 38,
				    .taps = 2,
				    .scene_scale = 1,
				    .cloud_scale = 0.42,
				    .spray_sprite_count = 3600,
				    .caustic_size = 224,
				    .seafloor_size = 768,
				    .light_shaft_step_count = 14,
				    .light_shaft_texel_px = 5,
				    .mesh_targets = {1024, 0.5f, 3},
				    .mesh_detail = 0.55f},
		[QUALITY_LOW] = {{128, 3},
				 .mesh_cells = 32,
				 .taps = 2,
				 .scene_scale = 0.62,
				 .cloud_scale = 0.34,
				 .caustic_size = 192,
				 .seafloor_size = 512,
				 .light_shaft_step_count = 8,
				 .light_shaft_texel_px = 4,
				 .mesh_targets = {640, 0.6f, 3},
				 .mesh_detail = 0.5f},
	};
	return &tiers[settings->quality == QUALITY_AUTO ? QUALITY_HIGH : (int)settings->quality];
}
