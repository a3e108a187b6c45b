/* Walks MP3 and ADTS AAC files, which are bare frames that each state their own length.
 * The headers are those of ISO/IEC 11172-3 and 13818-3 for MP3, and of 13818-7 for ADTS. */
#include "base/error.h"
#include "scene/sound/scanner.h"

typedef struct {
    int bytes; /* 0 if no frame starts here */
    RecordingKind kind;
    uint32_t format; /* differs between frames whose rates or channels differ */
    bool is_index; /* It holds no sound, but a count of the file's frames for players to seek by. */
} AudioFrame;

/* Layer II is read too. Layer I and the "free" bit rate are left to ffmpeg. */
static AudioFrame mp3_frame_at(Scanner *scanner, off_t at, uint32_t header) {
    static const int RATES[] = {44100, 48000, 32000, 0};
    static const short KILOBITS[3][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},      /* MPEG-2 and 2.5 */
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},  /* MPEG-1, Layer III */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}, /* MPEG-1, Layer II */
    };
    enum { MPEG_2_5, RESERVED, MPEG_2, MPEG_1 };
    enum { LAYER_III = 1, LAYER_II };
    const uint32_t version = header >> 19 & 3, layer = header >> 17 & 3;
    if (version == RESERVED || (layer != LAYER_III && layer != LAYER_II)) return (AudioFrame){0};
    const bool is_mpeg_1 = version == MPEG_1, is_mono = (header >> 6 & 3) == 3;
    const int rate = RATES[header >> 10 & 3] / (is_mpeg_1 ? 1 : version == MPEG_2 ? 2 : 4);
    const int kilobits = KILOBITS[is_mpeg_1 ? layer : 0][header >> 12 & 15];
    if (rate == 0 || kilobits == 0) return (AudioFrame){0};

    const int samples = is_mpeg_1 || layer == LAYER_II ? 1152 : 576,
              padding = (int)(header >> 9 & 1);
    const int side_information = is_mpeg_1 ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17);
    const off_t body = at + 4 + side_information;
    return (AudioFrame){samples / 8 * kilobits * 1000 / rate + padding, RECORDING_MP3,
                        (header & 0x1e0c00) | is_mono,
                        matches(scanner, body, "Xing") || matches(scanner, body, "Info")};
}

static AudioFrame frame_at(Scanner *scanner, off_t at) {
    enum { ADTS_HEADER_BYTES = 7 };
    const uint32_t header = (uint32_t)big_endian_at(scanner, at, 4);
    if (header >> 21 != 0x7ff) return (AudioFrame){0};
    if ((header >> 16 & 0xfff6) != 0xfff0) return mp3_frame_at(scanner, at, header);
    const int bytes = (int)(big_endian_at(scanner, at + 3, 3) >> 5 & 0x1fff);
    return (AudioFrame){bytes >= ADTS_HEADER_BYTES ? bytes : 0, RECORDING_AAC,
                        .format = header & 0xfdc0};
}

/* A header has only 11 fixed bits, which other data often has too, so three must follow in a row.
 */
bool starts_frames(Scanner *scanner, off_t at) {
    for (int i = 0; i < 3; i++) {
        const AudioFrame frame = frame_at(scanner, at);
        if (frame.bytes == 0)
            return i > 0 && at <= scanner->size && skip_filler(scanner, at) == scanner->size;
        at += frame.bytes;
    }
    return true;
}

marbler_status walk_frames(Scanner *scanner, off_t *at, marbler_error *error) {
    for (AudioFrame frame; (frame = frame_at(scanner, *at)).bytes > 0; *at += frame.bytes) {
        if (*at + frame.bytes > scanner->size) {
            /* Recorders of MP3 streams stop wherever they are, so only that last frame is lost. */
            *at = scanner->size;
            return frame.kind == RECORDING_MP3 ? MARBLER_OK : CUT_SHORT(error);
        }
        const bool continues =
            last_piece_is(scanner, frame.kind) && frame.format == scanner->frame_format;
        scanner->frame_format = frame.format;
        if (!(continues && frame.is_index))
            add_piece(scanner, (Piece){*at, *at + frame.bytes, frame.kind, continues});
    }
    return MARBLER_OK;
}
