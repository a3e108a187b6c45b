/* The marbles that some built-in scenes had in Marbler 1.1. Its frames name them with `like`, and
 * migration.c gives those frames the marbles that they show. */
#pragma once

static const struct {
    const char *name, *yaml;
} RETIRED_MARBLES[] = {
    {"cats-eye",
     "{seed: tabby, marble: {tilt: 58, turn: 20, spin: 14}, surface: {model: glass, roughness: "
     "0, tint: '#d4f2ea'}, volume: {density: 0}, vanes: {count: 4, radius: 0.33, height: 0.8, "
     "twist: 0.42, colors: ['#ff6a10', '#ffd020'], glow: 0.08}, paint: {sheen: 0.08, "
     "translucency: 0.6}, bubbles: {count: 16, size: 0.011}, handmade: {wobble: 0.6, streaks: "
     "0.55}}"},
    {"latticino",
     "{seed: lauscha, marble: {tilt: 24, spin: 14}, surface: {model: glass, roughness: 0, tint: "
     "'#e4f4ee'}, volume: {density: 0}, core: {radius: 0.34, height: 0.94, stripes: 18, cover: "
     "0.3, twist: 0.9, relief: 0.9, colors: ['#fffaf0']}, bands: {radius: 0.62, height: 0.96, "
     "stripes: 4, cover: 0.17, strands: 4, twist: 0.55, relief: 0.7, colors: ['#fffaf0', "
     "'#d81020', '#d81020', '#fffaf0', '#ffc410', '#0a8a48', '#1040c8', '#ffc410']}, paint: "
     "{sheen: 0.1, translucency: 0.5}, bubbles: {count: 12, size: 0.01}, handmade: {wobble: 0.5,"
     " streaks: 0.3}}"},
    {"onionskin",
     "{seed: end of day, marble: {tilt: -28, spin: 14}, surface: {model: glass, roughness: 0, "
     "tint: '#f0f8f0'}, volume: {density: 0}, core: {radius: 0.6, height: 0.7, stripes: 4, "
     "twist: 0.38, mottle: 0.8, colors: ['#c8141c', '#f4ead2', '#1648a8', '#f2c23c']}, flakes: "
     "{place: core, count: 260, size: 0.006, color: '#f0f0f0'}, paint: {sheen: 0.05}, handmade: "
     "{wobble: 0.9, streaks: 0.8}}"},
    {"lutz",
     "{seed: aventurine, marble: {tilt: 32, spin: 16}, surface: {model: glass, roughness: 0}, "
     "volume: {density: 0}, core: {radius: 0.64, height: 0.72, stripes: 3, strands: 9, twist: "
     "0.5, colors: ['#08080c', '#08080c', '#08080c', '#08080c', '#08080c', '#08080c', '#1c6ac0',"
     " '#08080c', '#08080c']}, bands: {radius: 0.65, height: 0.73, stripes: 3, cover: 0.3, "
     "strands: 9, twist: 0.5, relief: 0.3, colors: ['#f8f4e8', '#8a4c14', '#8a4c14', '#8a4c14', "
     "'#8a4c14', '#8a4c14', '#8a4c14', '#8a4c14', '#f8f4e8']}, flakes: {place: bands, count: "
     "9000, size: 0.0055, color: '#ffb450', roughness: 0.3}, handmade: {wobble: 0.15, streaks: "
     "0.4}}"},
    {"inlay",
     "{seed: lampwork, marble: {turn: -20, spin: 10}, surface: {model: glass, roughness: 0, "
     "tint: '#f0faf6'}, volume: {density: 0}, inlay: {image: flower, size: 1.2}, paint: {sheen: "
     "0.06, translucency: 0.5}, bubbles: {count: 22, size: 0.011}, handmade: true}"},
    {"snow-globe",
     "{seed: december, surface: {model: glass, roughness: 0, ior: 1.22, tint: '#dcecfa'}, "
     "volume: {density: 0}, inlay: {image: firs, size: 2, glow: 0.15}, flakes: {finish: matt, "
     "count: 1300, size: 0.0065, color: white, fall: 0.16, glow: 0.3}, handmade: true}"},
};
