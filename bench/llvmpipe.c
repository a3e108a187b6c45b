/* The classic march as a fragment shader on Mesa's llvmpipe, which is the fastest other way to run
 * it without a GPU. It draws only V, only over the ball's square, and saves nothing, all of which
 * favours it.
 *
 * usage: llvmpipe HEIGHT.png DISPLACEMENT.png. It prints the median milliseconds of a 1080p frame.
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "../src/client/clock.h"

enum { WIDTH = 1920, HEIGHT = 1080, BALL = 816, FRAMES = 5 };

static const char VERTEX[] = "#version 330 core\n"
                             "out vec2 film;\n"
                             "void main() {\n"
                             "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1;\n"
                             "    film = corner * 816.0 / 1080 * tan(radians(37.5));\n"
                             "    gl_Position = vec4(corner, 0, 1);\n"
                             "}\n";

/* The default camera and march. */
static const char FRAGMENT[] =
    "#version 330 core\n"
    "uniform sampler2D height_map, push_map;\n"
    "uniform float turns;\n"
    "uniform int steps = 48;\n"
    "in vec2 film;\n"
    "out vec4 color;\n"
    "vec2 place_of(vec3 d) { return 0.5 + vec2(atan(d.z, d.x) / 2, -asin(normalize(d).y)) / "
    "radians(180.0); }\n"
    "float height_at(vec3 p) {\n"
    "    vec2 uv = place_of(p);\n"
    "    vec3 ahead = textureLod(push_map, uv + vec2(turns, 0), 0).xyz;\n"
    "    vec3 behind = textureLod(push_map, vec2(uv.x - turns, 1 - uv.y), 0).xyz;\n"
    "    return textureLod(height_map, place_of(p + 0.1 * (ahead + behind - 1)), 0).x;\n"
    "}\n"
    "void main() {\n"
    "    vec3 d = normalize(vec3(film, -1));\n"
    "    float facing2 = 1 - 4 * dot(d.xy, d.xy), volume = 0;\n"
    "    if (facing2 < 0) discard;\n"
    "    vec3 p = vec3(0, 0, 2) - d * (2 * d.z + sqrt(facing2));\n"
    "    for (int left = steps; left > 0; left--, p += d * 0.6 / steps)\n"
    "        volume += smoothstep(0, 0.2, height_at(p) - float(left) / steps);\n"
    "    color = vec4(volume / steps);\n"
    "}\n";

static void require(int condition, const char *problem) {
    if (condition) return;
    fprintf(stderr, "llvmpipe: %s\n", problem);
    exit(1);
}

static GLuint make_program(void) {
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &(const char *){i ? FRAGMENT : VERTEX}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    require(glGetError() == GL_NO_ERROR, "the shaders do not link");
    return program;
}

/* Eight bits a channel are llvmpipe's fastest. */
static void bind_map(GLuint program, const char *uniform, int unit, const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, path), image.message);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* leaves the values alone */
    void *texels = calloc(image.height, 4 * (size_t)image.width);
    require(texels && png_image_finish_read(&image, NULL, texels, 0, NULL), "cannot read a map");
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (int)image.width, (int)image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texels);
    glUniform1i(glGetUniformLocation(program, uniform), unit);
    free(texels);
}

static double time_frame(GLuint program, int frame) {
    const double start = seconds_now();
    glUniform1f(glGetUniformLocation(program, "turns"), (float)frame / 600);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glFinish();
    return 1000 * (seconds_now() - start);
}

int main(int argc, char **argv) {
    static unsigned char pixels[HEIGHT][WIDTH][4];
    require(argc == 3, "expected a height map and a displacement map");
    OSMesaContext context = OSMesaCreateContextAttribs(
        (const int[]){OSMESA_PROFILE, OSMESA_CORE_PROFILE, OSMESA_CONTEXT_MAJOR_VERSION, 3,
                      OSMESA_CONTEXT_MINOR_VERSION, 3, 0},
        NULL);
    require(context && OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, WIDTH, HEIGHT),
            "no OpenGL 3.3");
    const GLuint program = make_program();
    bind_map(program, "height_map", 0, argv[1]);
    bind_map(program, "push_map", 1, argv[2]);
    GLuint corners = 0;
    glGenVertexArrays(1, &corners);
    glBindVertexArray(corners);
    glViewport((WIDTH - BALL) / 2, (HEIGHT - BALL) / 2, BALL, BALL);

    time_frame(program, 0); /* this one compiles the shader */
    double sorted[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        const double ms = time_frame(program, frame);
        int place = frame;
        for (; place > 0 && sorted[place - 1] > ms; place--) sorted[place] = sorted[place - 1];
        sorted[place] = ms;
    }
    int lit = 0;
    for (int x = 0; x < WIDTH; x++) lit += pixels[HEIGHT / 2][x][0] > 0;
    require(lit > 0, "nothing was drawn");
    printf("%.1f\n", sorted[FRAMES / 2]);
    return 0;
}
