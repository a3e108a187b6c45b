/* A scene in the forms that work away from the server. Each function gives the scene's files new
 * names, so the scene is of no further use afterwards. */
#pragma once

#include "preview/query.h"

/* The server's own files go by their whole paths, and uploads by their names. */
marbler_status takeaway_text(char **yaml, marbler_scene *scene, const Query *query,
                             marbler_error *error);

/* Writes a shell command that renders the scene to marble.png. */
marbler_status takeaway_command(FILE *file, marbler_scene *scene, const SceneSpec *served,
                                const Query *query, marbler_error *error);

/* Saves a ZIP archive of marble.yaml and its files. */
marbler_status takeaway_archive(const char *path, marbler_scene *scene, const Query *query,
                                marbler_error *error);
