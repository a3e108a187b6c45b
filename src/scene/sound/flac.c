/* Finds where a FLAC recording (RFC 9639) ends, and checks it on the way.
 *
 * A frame does not state its length, but it ends with a CRC-16 that starts from 0. So the CRC of
 * all the frames so far is 0 again at the end of each, and after a damaged one it is not. */
#include "base/error.h"
#include "scene/sound/scanner.h"

enum { SIGNATURE_BYTES = 4, BLOCK_HEADER_BYTES = 4, IS_LAST_BLOCK = 0x80, STREAMINFO_BYTES = 34 };
enum { CRC_POLYNOMIAL = 0x8005, CRC_BYTES = 2 };

bool starts_flac(Scanner *scanner, off_t at) {
    return matches(scanner, at, "fLaC") &&
           big_endian_at(scanner, at + SIGNATURE_BYTES + 1, 3) == STREAMINFO_BYTES;
}

static off_t skip_metadata(Scanner *scanner, off_t at) {
    at += SIGNATURE_BYTES;
    for (bool is_last = false; !is_last && at < scanner->size;) {
        is_last = byte_at(scanner, at) & IS_LAST_BLOCK;
        at += BLOCK_HEADER_BYTES + big_endian_at(scanner, at + 1, 3);
    }
    return at;
}

static void fill_crc_table(uint16_t table[256]) {
    for (unsigned byte = 0; byte < 256; byte++) {
        unsigned crc = byte << 8;
        for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc & 0x8000 ? CRC_POLYNOMIAL : 0);
        table[byte] = (uint16_t)crc;
    }
}

marbler_status walk_flac(Scanner *scanner, off_t *at, marbler_error *error) {
    uint16_t table[256], crc = 0;
    fill_crc_table(table);
    off_t searched = 0; /* up to here, filler has been found to lead only to more frames */
    for (off_t end = skip_metadata(scanner, *at); end <= scanner->size; end++) {
        /* The CRC is 0 by chance too, so what follows decides whether this is the end. */
        if (crc == 0 && end >= searched) {
            searched = skip_filler(scanner, end);
            if (searched == scanner->size || starts_flac(scanner, searched)) {
                /* Zeros here may still be the last frame's CRC. Decoders ignore two spare bytes. */
                for (int i = 0; i < CRC_BYTES && end < searched && byte_at(scanner, end) == 0; i++)
                    end++;
                add_piece(scanner, (Piece){*at, end, .kind = RECORDING_FLAC});
                *at = searched;
                return MARBLER_OK;
            }
        }
        crc = (uint16_t)(crc << 8 ^ table[crc >> 8 ^ byte_at(scanner, end)]);
    }
    return BAD_INPUT(error, "it is damaged or cut short");
}
