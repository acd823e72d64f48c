// The CPU moves an event's animal relative to still water. The waves carry it, less so the deeper it is.
void follow_surface(inout Pose pose, Instance instance, float depth_m)
{
	pose.origin += sample_sea_displacement(pose.origin.xz, 0.4 + 0.3 * instance.scale.z) *
		       exp(0.15 * min(pose.origin.y, 0.0));
	pose.ground_m = -depth_m;
	pose.opacity = instance.opacity;
	pose.parameters[0].xy = vec2(instance.stroke_rad, instance.curvature);
}
