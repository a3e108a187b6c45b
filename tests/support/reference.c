#include "reference.h"

#include "vector_maths.h"

static double u_of(Vector d) { return atan2(d.z, d.x) / (2 * M_PI) + 0.5; }
static double v_of(Vector d) { return asin(unit(d).y) / M_PI + 0.5; }

Vector texel_direction(Picture map, int x, int y) {
    const double around = ((x + 0.5) / map.width - 0.5) * 2 * M_PI;
    const double down = (y + 0.5) / map.height * M_PI;
    return (Vector){sin(down) * cos(around), cos(down), sin(down) * sin(around)};
}

static double texel(Picture map, int x, int y, int channel) {
    const int row = y < 0 ? 0 : y >= map.height ? map.height - 1 : y;
    return pixel(map, (x % map.width + map.width) % map.width, row)[channel];
}

double reference_sample(Picture map, double u, double v, int channel) {
    const double x = u * map.width - 0.5, y = (1 - v) * map.height - 0.5;
    const int left = (int)floor(x), top = (int)floor(y);
    return lerp(
        lerp(texel(map, left, top, channel), texel(map, left + 1, top, channel), x - left),
        lerp(texel(map, left, top + 1, channel), texel(map, left + 1, top + 1, channel), x - left),
        y - top);
}

double reference_along(Picture map, Vector direction, int channel) {
    return reference_sample(map, u_of(direction), v_of(direction), channel);
}

static Vector ray_of(const Model *model, int x, int y) {
    const Vector ahead = unit(times(model->camera, -1));
    const Vector right = unit(cross(ahead, (Vector){0, 1, 0})), up = cross(right, ahead);
    const double per_pixel = 2 * tan(model->fov * M_PI / 360) / model->height;
    return unit(plus(ahead, plus(times(right, (x + 0.5 - model->width / 2.0) * per_pixel),
                                 times(up, (model->height / 2.0 - y - 0.5) * per_pixel))));
}

double reference_facing(const Model *model, int x, int y) {
    const double along = dot(model->camera, ray_of(model, x, y));
    const double discriminant = along * along - dot(model->camera, model->camera) + 1;
    return discriminant > 0 ? sqrt(discriminant) : -1;
}

static Vector entry_of(const Model *model, int x, int y) {
    const Vector ray = ray_of(model, x, y);
    return plus(model->camera,
                times(ray, -dot(model->camera, ray) - reference_facing(model, x, y)));
}

double reference_height(const Model *model, Vector p) {
    double push[3];
    for (int c = 0; c < 3; c++) {
        push[c] =
            reference_sample(model->displacement_map, u_of(p) + model->scroll, v_of(p), c) +
            reference_sample(model->displacement_map, u_of(p) - model->scroll, 1 - v_of(p), c) - 1;
    }
    const Vector moved = plus(p, times((Vector){push[0], push[1], push[2]}, model->displacement));
    return reference_along(model->height_map, moved, 0);
}

double reference_fill(const Model *model, Vector point, double cutoff) {
    const double above = reference_height(model, point) - cutoff;
    const double t = model->smoothing > 0 ? saturate(above / model->smoothing) : above > 0;
    return t * t * (3 - 2 * t);
}

static double slice(const Model *model, int x, int y, int step) {
    const double progress = (double)step / model->steps;
    return reference_fill(
        model, plus(entry_of(model, x, y), times(ray_of(model, x, y), model->depth * progress)),
        1 - progress);
}

void reference_layers(const Model *model, int x, int y, double rgb[3]) {
    for (int c = 0; c < 3; c++) {
        rgb[c] = 0;
        for (int i = 0; i < model->steps; i++)
            rgb[c] += slice(model, x, y, i) *
                      lerp(model->color_b[c], model->color_a[c], (double)i / model->steps) /
                      model->steps;
    }
}

double reference_solid(const Model *model, int x, int y, double solidity) {
    double gathered = 0;
    for (int i = 0; i < model->steps; i++) {
        const double more = slice(model, x, y, i) * solidity / model->steps;
        if (gathered + more >= 1) return 1 - (i + (1 - gathered) / more) / model->steps;
        gathered += more;
    }
    return 0;
}

double reference_split(Vector ray, Vector normal, double index_ratio, Vector *reflected,
                       Vector *bent) {
    const double in = acos(saturate(-dot(ray, normal))) + 1e-9,
                 out = asin(saturate(sin(in) * index_ratio));
    *reflected = plus(ray, times(normal, 2 * cos(in)));
    *bent = plus(times(ray, index_ratio), times(normal, index_ratio * cos(in) - cos(out)));
    return (pow(sin(in - out) / sin(in + out), 2) + pow(tan(in - out) / tan(in + out), 2)) / 2;
}

static double glass_channel(const Model *model, Vector point, Vector ray, int channel) {
    Vector outside;
    double carried = 1 - reference_split(ray, point, 1 / model->ior, &outside, &ray);
    double light = (1 - carried) * reference_along(model->environment, outside, channel);
    for (int chord = 0; chord < 20; chord++) {
        const double length = -2 * dot(point, ray) / model->steps;
        for (int i = 0; i < model->steps; i++) {
            const Vector at = plus(point, times(ray, length * (i + 0.5)));
            const double cutoff = 1 - (1 - sqrt(dot(at, at))) / model->depth;
            const double left = exp(-model->density * reference_fill(model, at, cutoff) * length),
                         half_tint = pow(model->tint[channel], length / 4);
            light += carried * half_tint * (1 - left) *
                     lerp(model->color_a[channel], model->color_b[channel], saturate(cutoff));
            carried *= left * half_tint * half_tint;
        }
        point = unit(plus(point, times(ray, length * model->steps)));
        const double reflected = reference_split(ray, times(point, -1), model->ior, &ray, &outside);
        light += carried * (1 - reflected) * reference_along(model->environment, outside, channel);
        carried *= reflected;
    }
    return light;
}

void reference_glass(const Model *model, int x, int y, double rgb[3]) {
    for (int c = 0; c < 3; c++)
        rgb[c] = glass_channel(model, entry_of(model, x, y), ray_of(model, x, y), c);
}

Picture reference_volume(const Model *model) {
    const Picture picture = picture_create(model->width, model->height, 1);
    for (int y = 0; y < model->height; y++) {
        for (int x = 0; x < model->width; x++) {
            if (reference_facing(model, x, y) < 0) continue;
            for (int i = 0; i < model->steps; i++)
                *pixel(picture, x, y) += slice(model, x, y, i) / model->steps;
        }
    }
    return picture;
}

static double ggx(double cosine, double alpha) {
    return alpha * alpha / (M_PI * pow(cosine * cosine * (alpha * alpha - 1) + 1, 2));
}

static double smith_lambda(double cosine, double alpha) {
    return (sqrt(1 + alpha * alpha * (1 - cosine * cosine) / (cosine * cosine)) - 1) / 2;
}

/* The integral of the BRDF times the cosine, over a grid of half vectors. */
static double directional_albedo(double facing, double alpha, double f0) {
    enum { RINGS = 400, TURNS = 48 };
    const Vector view = {sqrt(1 - facing * facing), 0, facing};
    double sum = 0;
    for (int i = 0; i < RINGS; i++) {
        const double t = (i + 0.5) / RINGS, tilt = M_PI / 2 * t * t;
        const double solid_angle = sin(tilt) * (M_PI * t / RINGS) * (2 * M_PI / TURNS);
        for (int j = 0; j < TURNS; j++) {
            const double turn = 2 * M_PI * (j + 0.5) / TURNS;
            const Vector half = {sin(tilt) * cos(turn), sin(tilt) * sin(turn), cos(tilt)};
            const double incidence = dot(view, half), light = 2 * incidence * half.z - facing;
            if (light <= 0) continue;
            const double fresnel = lerp(f0, 1, pow(1 - incidence, 5));
            const double shadowing =
                1 / (1 + smith_lambda(facing, alpha) + smith_lambda(light, alpha));
            sum += fresnel * shadowing * ggx(half.z, alpha) * incidence / facing * solid_angle;
        }
    }
    return sum;
}

/* With no alpha, the weight is the cosine alone. */
static void blur(Picture environment, Vector axis, double alpha, double rgb[3]) {
    double total = 0;
    rgb[0] = rgb[1] = rgb[2] = 0;
    for (int y = 0; y < environment.height; y++) {
        for (int x = 0; x < environment.width; x++) {
            const Vector light = texel_direction(environment, x, y);
            if (dot(light, axis) <= 0) continue;
            const double weight = dot(light, axis) * sqrt(1 - light.y * light.y) *
                                  (alpha > 0 ? ggx(dot(unit(plus(light, axis)), axis), alpha) : 1);
            for (int c = 0; c < 3; c++) rgb[c] += weight * pixel(environment, x, y)[c];
            total += weight;
        }
    }
    for (int c = 0; c < 3; c++) rgb[c] /= total;
}

void reference_light(const Model *model, int x, int y, double volume, double rgb[3]) {
    const Vector normal = entry_of(model, x, y);
    const double facing = reference_facing(model, x, y), alpha = pow(model->roughness, 2);
    double reflected[3], diffuse[3];
    blur(model->environment, plus(ray_of(model, x, y), times(normal, 2 * facing)), alpha,
         reflected);
    blur(model->environment, normal, 0, diffuse);
    const double lost = 1 - directional_albedo(facing, alpha, 1);
    for (int c = 0; c < 3; c++) {
        const double base = lerp(model->color_a[c], model->color_b[c], volume);
        const double f0 = lerp(pow((model->ior - 1) / (model->ior + 1), 2), base, model->metalness);
        const double single = directional_albedo(facing, alpha, f0), mean = f0 + (1 - f0) / 21;
        const double multiple = single * mean * lost / (1 - mean * lost);
        const double lambert = base * (1 - model->metalness) * (1 - single - multiple);
        rgb[c] = single * reflected[c] + (multiple + lambert) * diffuse[c];
    }
}

void reference_scenery(const Model *model, int x, int y, double rgb[3]) {
    const Vector ray = ray_of(model, x, y);
    for (int c = 0; c < 3; c++) rgb[c] = reference_along(model->environment, ray, c);
}

void reference_aces(double rgb[3], double exposure) {
    static const Vector IN[] = {
        {0.59719, 0.35458, 0.04823}, {0.07600, 0.90834, 0.01566}, {0.02840, 0.13383, 0.83777}};
    static const Vector OUT[] = {{1.60475, -0.53108, -0.07367},
                                 {-0.10208, 1.10813, -0.00605},
                                 {-0.00327, -0.07276, 1.07602}};
    double toned[3];
    for (int c = 0; c < 3; c++) {
        const double v = dot(IN[c], (Vector){rgb[0], rgb[1], rgb[2]}) * exposure / 0.6;
        toned[c] =
            (v * v + 0.0245786 * v - 0.000090537) / (0.983729 * v * v + 0.432951 * v + 0.238081);
    }
    for (int c = 0; c < 3; c++)
        rgb[c] = saturate(dot(OUT[c], (Vector){toned[0], toned[1], toned[2]}));
}

double reference_srgb(double light) {
    return light < 0.0031308 ? 12.92 * light : 1.055 * pow(saturate(light), 1 / 2.4) - 0.055;
}
