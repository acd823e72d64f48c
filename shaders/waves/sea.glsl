// Samples the open sea's layers.
// A `point` is an undisplaced surface position: (east, south) in metres.
#include "modes.glsl"

#ifndef SEA_MAPS_SET
#define SEA_MAPS_SET FRAME_SET(SEA_MAPS)
#endif
// A shader that is specialized for one tier defines it as a constant.
#ifndef SEA_LAYER_COUNT
#define SEA_LAYER_COUNT sea.layer_count
#endif
layout(SEA_MAPS_SET) uniform sampler2DArray sea_maps;

// To hide tiling, the sea is divided into sinuous bands that each sample a layer at a different offset. Weights of
// adjacent bands sum to 1, and waves blend by their square roots, which preserves the variance.
struct TilingBands {
	vec2 uv;
	vec2 unshifted_uv;
	float band, center_offset; // the nearest band, and the distance from its centre, in bands
	float secondary_weight;
};

vec2 get_band_offset(float band)
{
	return fract(band * (vec2(0.7548777, 0.5698403) + band * vec2(0.1372, 0.2913)));
}

TilingBands compute_tiling_bands(int layer, vec2 point)
{
	vec2 uv = point * sea.layers[layer].patches_per_m;
	float band_coordinate = 0.7 * sin(dot(uv, vec2(1.9, -1.2))) + 1.1 * uv.x + 1.7 * uv.y;
	float band = round(band_coordinate), center_offset = band_coordinate - band;
	uv += sea.origin_uv;
	return TilingBands(uv + get_band_offset(band), uv, band, center_offset,
			   smoothstep(0.36, 0.64, abs(center_offset)));
}

// In the adjacent band, which most points do not need.
vec2 get_secondary_uv(TilingBands bands)
{
	return bands.unshifted_uv + get_band_offset(bands.band + (bands.center_offset < 0.0 ? -1.0 : 1.0));
}

// Returns the components along and across the wind.
vec2 rotate_to_wind_space(vec2 vector)
{
	return rotate_to_heading(vector, sea.lobes[LOBE_WIND].heading);
}

vec4 sample_sea_map(int layer, int map, vec2 uv, float lod)
{
	return textureLod(sea_maps, vec3(uv, get_map_index(map, layer, SEA_LAYER_COUNT)), lod);
}

vec4 sample_banded_sea_map(int layer, int map, TilingBands bands, float lod)
{
	vec4 value = sample_sea_map(layer, map, bands.uv, lod);
	if (bands.secondary_weight > 0.0)
		value = value * sqrt(1.0 - bands.secondary_weight) +
			sample_sea_map(layer, map, get_secondary_uv(bands), lod) * sqrt(bands.secondary_weight);
	return value;
}

float get_sea_lod(int layer, float width_m)
{
	return log2(max(width_m, 1e-6)) + sea.layers[layer].metre_lod;
}

// A layer's longest wavelength is a sixth of its patch, so it has faded out at the 8 x 8 mip level.
float compute_layer_weight(int layer, float width_m)
{
	return saturate(2.0 - 16.0 * width_m * sea.layers[layer].patches_per_m);
}

// Returns (east, up, south), low-pass filtered for samples `width_m` apart. `gains` scale the first two layers.
vec3 sample_open_sea_displacement(vec2 point, float width_m, vec2 gains)
{
	vec3 sum = vec3(0.0);
	unrolled_for (int layer = 0; layer < MAX_LAYERS - 1; layer++) {
		float layer_weight = compute_layer_weight(layer, width_m) * gains[min(layer, 1)];
		if (layer < SEA_LAYER_COUNT - 1 && layer_weight > 0.0)
			sum += layer_weight * sample_banded_sea_map(layer, MAP_DISPLACEMENT,
								    compute_tiling_bands(layer, point),
								    get_sea_lod(layer, width_m))
						      .xyz;
	}
	sum.y = max(sum.y, -0.95 * sea.depth_m);
	return sum;
}

// A pixel's footprint on the sea: a strip along `span_m`.
struct Footprint {
	vec2 span_m;
	float length_m, width_m;
};

struct Surface {
	vec2 slopes;             // dh/dx, dh/dz
	vec3 stretch;            // dDx/dx, dDz/dz, dDz/dx
	vec2 detail_slopes;      // the detail layer's part of `slopes`
	float slope_variance;    // of the slopes that the footprint filters out
	float resolved_variance; // of those that it keeps
	vec2 foam;               // coverage from long crests and from short crests
	float open_sea_weight;   // scales that foam
	float surf_foam;         // coverage
};

// Returns the mean along a footprint, with the third channel converted to a variance. Taps alternate between two
// integer mip levels, which costs half as much as trilinear filtering.
vec4 sample_anisotropic_slopes(int layer, vec2 uv, vec2 span_uv, float lod, int tap_count, bool is_isotropic)
{
	vec4 mean = vec4(0.0);
	if (tap_count == 1 || is_isotropic) {
		mean = sample_sea_map(layer, MAP_SLOPES, uv, lod);
	} else {
		unrolled_for (int i = 0; i < tap_count; i++) {
			float fraction = (float(i) + 0.5) / float(tap_count);
			mean += sample_sea_map(layer, MAP_SLOPES, uv + span_uv * (fraction - 0.5),
					       floor(lod + fraction)) /
				float(tap_count);
		}
	}
	mean.z = max(mean.z - dot(mean.xy, mean.xy), 0.0);
	return mean;
}

// A tier without the finest layer resamples its detail layer at a smaller scale, for water near the lens.
void add_rescaled_detail(inout Surface surface, int layer, vec2 uv, float span_lod)
{
	const float RESCALE_LOD = 2.9;
	float variance = sea.layers[layer].slope_variance;
	float weight = saturate(-0.7 * span_lod) * min(0.6, 0.8 * surface.slope_variance / (variance + 1e-9));
	vec2 slopes = sqrt(max(weight, 0.0)) * sample_sea_map(layer, MAP_SLOPES,
							      uv * exp2(RESCALE_LOD) + 0.3 * surface.slopes,
							      span_lod + RESCALE_LOD - 1.0)
						       .xy;
	surface.slopes += slopes;
	surface.detail_slopes += slopes;
	surface.slope_variance -= 0.8 * weight * variance;
}

// `gust_factor` scales the ripple variance. `tap_count` is the maximum number of samples along the footprint.
// `layer_count` and `tap_count` are compile-time constants in performance-critical callers.
Surface sample_open_sea_surface(vec2 point, Footprint footprint, float gust_factor, int layer_count, int tap_count,
				vec2 gains)
{
	Surface surface = Surface(vec2(0.0), vec3(0.0), vec2(0.0), sea.slope_variance, 0.0, vec2(0.0),
				  gains.y * mix(0.3, 1.0, gains.x), 0.0);
	float span_m = footprint.length_m, gust_gain = sqrt(gust_factor);
	float width_m = max(footprint.width_m, span_m / float(tap_count + 1));
	vec2 metre_lods = log2(max(vec2(width_m, span_m), 1e-6));
	unrolled_for (int layer = 0; layer < MAX_LAYERS; layer++) {
		float layer_weight = layer < layer_count ? compute_layer_weight(layer, width_m) : 0.0;
		float foam = sea.layers[layer].mean_foam;
		float gain = layer < 2 ? gains[layer] : 1.0;
		// Where the surf has replaced the longest layer, that leaves no roughness.
		if (layer == 0) {
			float presence = saturate(8.0 * gain);
			surface.slope_variance -=
				(1.0 - square(presence)) * square(layer_weight) * sea.layers[layer].slope_variance;
			layer_weight *= presence;
		}
		if (layer_weight > 0.0) {
			TilingBands bands = compute_tiling_bands(layer, point);
			float lod = metre_lods.x + sea.layers[layer].metre_lod,
			      span_lod = metre_lods.y + sea.layers[layer].metre_lod;
			vec2 span_uv = footprint.span_m * sea.layers[layer].patches_per_m;
			bool is_isotropic = span_lod - 0.5 <= max(lod, 0.0);
			// Stretch sharpens crests, so it counts only while a crest is wider than a pixel.
			bool is_cascade = layer < MAX_LAYERS - 1 && layer != SEA_LAYER_COUNT - 1,
			     has_stretch = is_cascade && span_lod < 1.5;
			vec4 slopes = sample_anisotropic_slopes(layer, bands.uv, span_uv, lod, tap_count, is_isotropic);
			vec3 stretch = has_stretch ? sample_sea_map(layer, MAP_STRETCH, bands.uv, 0.0).xyz : vec3(0.0);
			if (bands.secondary_weight > 0.0) {
				vec2 weights = vec2(1.0 - bands.secondary_weight, bands.secondary_weight),
				     amplitudes = sqrt(weights);
				if (has_stretch)
					stretch = stretch * amplitudes.x +
						  sample_sea_map(layer, MAP_STRETCH, get_secondary_uv(bands), 0.0).xyz *
							  amplitudes.y;
				slopes = slopes * vec4(amplitudes.xx, weights.xx) +
					 sample_anisotropic_slopes(layer, get_secondary_uv(bands), span_uv, lod,
								   tap_count, is_isotropic) *
						 vec4(amplitudes.yy, weights.yy);
			}
			if (is_cascade)
				surface.stretch += gains[min(layer, 1)] * saturate(1.5 - span_lod) * stretch;
			// Longer waves respond less to a gust, and the longest not at all.
			gain *= layer_weight * (layer == 0 ? 1.0 : layer == 1 ? mix(1.0, gust_gain, 0.55) : gust_gain);
			surface.slopes += gain * slopes.xy;
			// Under magnification the texel variance would show the grid, and no slopes are filtered out.
			float resolved =
				mix(sea.layers[layer].slope_variance, sea.layers[layer].texel_slope_variance - slopes.z,
				    saturate(span_lod + 1.0));
			surface.slope_variance -= square(layer_weight) * resolved;
			foam = mix(foam, slopes.w, layer_weight);
			if (layer == SEA_LAYER_COUNT - 1)
				surface.detail_slopes = gain * slopes.xy;
			if (layer == MAX_LAYERS - 2 && layer == SEA_LAYER_COUNT - 1 && width_m > 0.0 && span_lod < 0.0)
				add_rescaled_detail(surface, layer, point * sea.layers[layer].patches_per_m, span_lod);
		}
		if (layer < FOAM_LAYERS)
			surface.foam[layer] = foam;
	}
	surface.resolved_variance = gust_factor * max(sea.slope_variance - surface.slope_variance, 0.0);
	surface.slope_variance = gust_factor * max(surface.slope_variance, 0.0);
	return surface;
}

float compute_jacobian(Surface surface)
{
	return (1.0 + surface.stretch.x) * (1.0 + surface.stretch.y) - square(surface.stretch.z);
}

// The slope of the displaced surface, from the cross product of its tangents: the normal is along (-slope.x, 1,
// -slope.y). A fold is treated as a very sharp crest. Cox and Munk's variance already includes crest steepening, so the
// last factor removes its mean.
vec2 compute_displaced_slope(Surface surface)
{
	vec2 scale = max(1.0 + surface.stretch.yx, 0.2);
	return (surface.slopes * scale - surface.slopes.yx * surface.stretch.z) /
	       (max(compute_jacobian(surface), 0.5 * scale.x * scale.y) *
		(1.0 + 1.1 * dot(surface.stretch, surface.stretch)));
}
