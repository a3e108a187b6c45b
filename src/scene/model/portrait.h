/* Fits a camera that was chosen for a landscape frame to a portrait one.
 *
 * camera.fov and camera.shift each have a fit: a key that says how far to adapt them, from 0 to 1.
 * The renderer knows nothing of fits. It is always given a vertical angle, and a shift in shares of
 * the picture's height. */
#pragma once

#include "scene/model/scene.h"

/* The key that holds a key's fit, or NULL if it has none. */
const Param *portrait_fit_of(const Param *param);

/* Call this when a key is set. Whoever gives an angle or a shift means it as it stands, so its fit
 * becomes 0, unless the same layer gives the fit too. */
void portrait_reset_fit(marbler_scene *scene, const Param *param);

/* The value that the renderer gets for camera.fov or camera.shift, given its fit. */
Vec3 portrait_adapt(const Param *param, Vec3 value, double fit, Size frame);

/* For the scene of one moment: adapts its camera, and leaves the fits at 0. */
void portrait_adapt_moment(marbler_scene *now);

/* The same for a whole scene, except where keyframes mean that each moment must be adapted. */
marbler_status portrait_resolve(marbler_scene *scene, marbler_error *error);
