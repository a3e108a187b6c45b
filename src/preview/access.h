/* Who may ask the server. A page on another site can make a browser send requests here, and by DNS
 * rebinding can even read the answers. So Host and Origin are checked on loopback too. */
#pragma once

#include "preview/preview.h"

#include <sys/socket.h>

marbler_status listener_address(const Listener *listener, struct sockaddr_storage *address,
                                marbler_error *error);

/* Reads the listener's address, and refuses to open the editor to the network without a good
 * token. */
marbler_status listener_check(const Listener *listener, struct sockaddr_storage *address,
                              marbler_error *error);

/* These take a header's value, or NULL if the request has none. */
bool listener_knows_host(const Listener *listener, const char *host);
bool origin_is_own(const char *origin, const char *host);
bool listener_takes_token(const Listener *listener, const char *token);
