/* Finding the picture in an OpenEXR file, and following its primaries. The files are written here
 * byte by byte, as one uncompressed pixel. */
#include "image/image_file.h"
#include "support/harness.h"

typedef struct {
    const char *name;
    const char *channels[8]; /* in order of name, as a file lists them */
    float values[8];
} Part;

typedef struct {
    const char *name, *type;
    const void *value;
    int size;
} Attribute;

static void put_attribute(FILE *file, Attribute attribute) {
    fprintf(file, "%s%c%s%c", attribute.name, 0, attribute.type, 0);
    fwrite(&attribute.size, 4, 1, file);
    fwrite(attribute.value, 1, attribute.size, file);
}

static int channel_count(const Part *part) {
    int count = 0;
    while (part->channels[count]) count++;
    return count;
}

static void put_header(FILE *file, const Part *part, Attribute extra) {
    static const int ZEROS[4] = {0}, FLOAT_CHANNEL[4] = {2, 0, 1, 1};
    char list[512] = "", *end = list;
    for (int c = 0; c < channel_count(part); c++)
        end = mempcpy(stpcpy(end, part->channels[c]) + 1, FLOAT_CHANNEL, sizeof FLOAT_CHANNEL);
    const Attribute attributes[] = {{"channels", "chlist", list, (int)(end + 1 - list)},
                                    {"compression", "compression", ZEROS, 1},
                                    {"dataWindow", "box2i", ZEROS, 16},
                                    {"displayWindow", "box2i", ZEROS, 16},
                                    {"lineOrder", "lineOrder", ZEROS, 1},
                                    {"pixelAspectRatio", "float", &(float){1}, 4},
                                    {"screenWindowCenter", "v2f", ZEROS, 8},
                                    {"screenWindowWidth", "float", &(float){1}, 4},
                                    {"name", "string", part->name, (int)strlen(part->name)},
                                    {"type", "string", "scanlineimage", 13},
                                    {"chunkCount", "int", &(int){1}, 4},
                                    extra};
    for (int i = 0; i < COUNT(attributes) && attributes[i].name; i++)
        put_attribute(file, attributes[i]);
    fputc(0, file);
}

/* The second part is left out if it has no name. */
static void save_parts(const Part parts[2], Attribute extra) {
    const bool is_multi_part = parts[1].name;
    const int count = 1 + is_multi_part;
    FILE *file = fopen("a.exr", "wb");
    fwrite((int[]){20000630, is_multi_part ? 0x1002 : 2}, 4, 2, file);
    for (int i = 0; i < count; i++) put_header(file, &parts[i], extra);
    if (is_multi_part) fputc(0, file);
    int64_t offset = ftell(file) + 8L * count;
    for (int i = 0; i < count; i++) {
        fwrite(&offset, 8, 1, file);
        offset += 12 + 4 * channel_count(&parts[i]);
    }
    for (int i = 0; i < count; i++) {
        if (is_multi_part) fwrite(&i, 4, 1, file);
        fwrite((int[]){0, 4 * channel_count(&parts[i])}, 4, 2, file);
        fwrite(parts[i].values, 4, channel_count(&parts[i]), file);
    }
    fclose(file);
}

static void assert_reads_as(bool is_light, int channels, const float expected[4], float within) {
    Image image = {.is_light = is_light, .keeps_alpha = channels == 4};
    ASSERT_OK(image_read(&image, NULL, "a.exr", &last_error));
    ck_assert_int_eq(image.channels, channels);
    for (int c = 0; c < channels; c++) ck_assert_float_eq_tol(image.floats[c], expected[c], within);
    image_free(&image);
}

#define BEAUTY(name)                                                                               \
    {                                                                                              \
        name, {"A", "B", "G", "R"}, { 0.5F, 3, 2, 1 }                                              \
    }

/* The beauty of each is 1, 2, 3, with an alpha of 0.5. */
static const Part LAYOUTS[][2] = {
    {{"", {"beauty.alpha", "beauty.blue", "beauty.green", "beauty.red"}, {0.5F, 3, 2, 1}}},
    {{"", {"A", "AO.B", "AO.G", "AO.R", "C.b", "C.g", "C.r"}, {0.5F, 9, 9, 9, 3, 2, 1}}},
    {{"any", {"A", "B", "G", "R", "color.B", "color.G", "color.R"}, {0.5F, 3, 2, 1, 9, 9, 9}}},
    {{"depth", {"Z"}, {9}}, BEAUTY("any")},
    {{"normal", {"X", "Y", "Z"}, {9, 9, 9}}, BEAUTY("any")},
    {{"diffuse", {"B", "G", "R"}, {9, 9, 9}}, BEAUTY("beauty")},
    {{"diffuse.left", {"B", "G", "R"}, {9, 9, 9}}, BEAUTY("rgba.left")},
    {BEAUTY("first"), {"second", {"B", "G", "R"}, {9, 9, 9}}},
    {{"one", {"V.AO.B", "V.AO.G", "V.AO.R"}, {9, 9, 9}},
     {"two", {"V.Combined.A", "V.Combined.B", "V.Combined.G", "V.Combined.R"}, {0.5F, 3, 2, 1}}},
};

START_TEST(the_beauty_is_found) {
    save_parts(LAYOUTS[_i], (Attribute){0});
    for (int channels = 3; channels <= 4; channels++)
        assert_reads_as(true, channels, (float[]){1, 2, 3, 0.5F}, 1e-9F);
}
END_TEST

START_TEST(a_grey_picture_keeps_its_alpha_and_comes_before_normals) {
    save_parts((Part[2]){{"", {"A", "N.X", "N.Y", "N.Z", "Y"}, {0.5F, 9, 9, 9, 2}}},
               (Attribute){0});
    assert_reads_as(true, 4, (float[]){2, 2, 2, 0.5F}, 1e-9F);
    assert_reads_as(true, 1, (float[4]){2}, 1e-9F);
}
END_TEST

/* Each is sRGB's red, as published tables give it in ACEScg and in XYZ. */
START_TEST(light_follows_its_primaries_with_or_without_alpha) {
    static const float ACESCG[] = {0.713F, 0.293F, 0.165F,   0.83F,
                                   0.128F, 0.044F, 0.32168F, 0.33767F},
                       XYZ[] = {1, 0, 0, 1, 0, 0, 1 / 3.0F, 1 / 3.0F};
    static const struct {
        Attribute primaries;
        float red[4];
    } SPACES[] = {{{"chromaticities", "chromaticities", ACESCG, 32}, {0.6131F, 0.0702F, 0.0206F}},
                  {{"colorInteropID", "string", "lin_ap1_scene", 13}, {0.6131F, 0.0702F, 0.0206F}},
                  {{"chromaticities", "chromaticities", XYZ, 32}, {0.4124F, 0.2126F, 0.0193F}}};
    const float *red = SPACES[_i].red;
    save_parts((Part[2]){{"", {"A", "B", "G", "R"}, {0.5F, red[2], red[1], red[0]}}},
               SPACES[_i].primaries);
    for (int channels = 3; channels <= 4; channels++)
        assert_reads_as(true, channels, (float[]){1, 0, 0, 0.5F}, 1e-3F);
    assert_reads_as(false, 3, red, 1e-9F);
}
END_TEST

START_TEST(a_cube_map_is_refused_by_name) {
    save_parts((Part[2]){BEAUTY("")}, (Attribute){"envmap", "envmap", "\1", 1});
    Image image;
    ASSERT_FAILS(image_load(&image, "a.exr", &last_error), MARBLER_BAD_INPUT, "a cube map");
}
END_TEST

TESTS({the_beauty_is_found, COUNT(LAYOUTS)},
      {a_grey_picture_keeps_its_alpha_and_comes_before_normals, 1},
      {light_follows_its_primaries_with_or_without_alpha, 3}, {a_cube_map_is_refused_by_name, 1})
