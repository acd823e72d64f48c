#include "ephemeris.h"

#include "shared.h"

/* Quantizes time to limit sky rebuilds. The sun moves 1/40 of its diameter per step. */
static constexpr double step_s = 3;

static void convert_to_horizontal(double hour_angle_rad, double declination_rad, double latitude_rad,
				  double *elevation_deg, double *azimuth_deg)
{
	double meridian_component = cos(declination_rad) * cos(hour_angle_rad);
	double up = sin(latitude_rad) * sin(declination_rad) + cos(latitude_rad) * meridian_component;
	double north = cos(latitude_rad) * sin(declination_rad) - sin(latitude_rad) * meridian_component;
	*elevation_deg = asin(clamp(up, -1, 1)) / radians(1);
	*azimuth_deg = atan2(-cos(declination_rad) * sin(hour_angle_rad), north) / radians(1);
}

void ephemeris_apply_hour(struct ocean_settings *settings, double hour)
{
	double hour_angle_rad = TAU * fmod(round((hour - 12) * 3600 / step_s) * step_s / 86400, 1);
	convert_to_horizontal(hour_angle_rad, 0, radians(28), &settings->sun_elevation_deg, &settings->sun_azimuth_deg);
	settings->sun_azimuth_deg += settings->sunset_bearing_deg - 270;
	settings->moon_elevation_deg = -settings->sun_elevation_deg;
	settings->moon_azimuth_deg = settings->sun_azimuth_deg + 180;
}

/* Ecliptic to horizontal coordinates. j2000_days counts from noon on 1 January 2000. */
static void convert_from_ecliptic(const struct ocean_settings *settings, double j2000_days, double longitude_rad,
				  double latitude_rad, double *elevation_deg, double *azimuth_deg)
{
	const double obliquity_rad = radians(23.437);
	double right_ascension_rad = atan2(
		sin(longitude_rad) * cos(obliquity_rad) - tan(latitude_rad) * sin(obliquity_rad), cos(longitude_rad));
	double declination_rad = asin(sin(latitude_rad) * cos(obliquity_rad) +
				      cos(latitude_rad) * sin(obliquity_rad) * sin(longitude_rad));
	double sidereal_angle_rad = radians(280.46062 + 360.98564736629 * j2000_days + settings->longitude_deg);
	convert_to_horizontal(sidereal_angle_rad - right_ascension_rad, declination_rad,
			      radians(settings->latitude_deg), elevation_deg, azimuth_deg);
}

/* The leading terms of each orbit: accurate to about 0.02 degrees for the sun, and half a degree for the moon. */
void ephemeris_apply_date(struct ocean_settings *settings, double unix_s)
{
	double j2000_days = (round(unix_s / step_s) * step_s - 946728000) / 86400;
	double sun_anomaly_rad = radians(357.528 + 0.9856003 * j2000_days);
	double sun_longitude_rad = radians(280.46 + 0.9856474 * j2000_days + 1.915 * sin(sun_anomaly_rad) +
					   0.02 * sin(2 * sun_anomaly_rad));
	convert_from_ecliptic(settings, j2000_days, sun_longitude_rad, 0, &settings->sun_elevation_deg,
			      &settings->sun_azimuth_deg);

	double moon_anomaly_rad = radians(134.963 + 13.064993 * j2000_days),
	       elongation_rad = radians(297.85 + 12.190749 * j2000_days);
	double moon_longitude_rad =
		radians(218.316 + 13.176396 * j2000_days + 6.289 * sin(moon_anomaly_rad) +
			1.274 * sin(2 * elongation_rad - moon_anomaly_rad) + 0.658 * sin(2 * elongation_rad));
	convert_from_ecliptic(settings, j2000_days, moon_longitude_rad,
			      radians(5.128) * sin(radians(93.272 + 13.22935 * j2000_days)),
			      &settings->moon_elevation_deg, &settings->moon_azimuth_deg);
	const double parallax_deg = 0.95;
	settings->moon_elevation_deg -= parallax_deg * cos(radians(settings->moon_elevation_deg));
	settings->moon_phase = 0.5 * (1 - cos(moon_longitude_rad - sun_longitude_rad));
}
