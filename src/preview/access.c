/* Checks a request's Host, Origin and token, against DNS rebinding and cross-site requests. */
#include "preview/access.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <limits.h>
#include <unistd.h>

#define TOKEN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

enum { LEAST_TOKEN = 16, MOST_TOKEN = 256 };

typedef enum { NOT_AN_ADDRESS, LOOPBACK, NETWORK } Reach;

static Reach parse_address(const char *text, int port, struct sockaddr_storage *address) {
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = four.sin_port};
    if (inet_pton(AF_INET, text, &four.sin_addr) == 1) {
        memcpy(address, &four, sizeof four);
        return ntohl(four.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET ? LOOPBACK : NETWORK;
    }
    if (inet_pton(AF_INET6, text, &six.sin6_addr) != 1) return NOT_AN_ADDRESS;
    memcpy(address, &six, sizeof six);
    return memcmp(&six.sin6_addr, &in6addr_loopback, sizeof six.sin6_addr) == 0 ? LOOPBACK
                                                                                : NETWORK;
}

static Reach reach_of(const char *text) {
    return parse_address(text, 0, &(struct sockaddr_storage){0});
}

marbler_status listener_address(const Listener *listener, struct sockaddr_storage *address,
                                marbler_error *error) {
    if (parse_address(listener->address, listener->port, address) != NOT_AN_ADDRESS)
        return MARBLER_OK;
    return BAD_INPUT(error, "--listen: expected an address such as 0.0.0.0, got '%s'",
                     listener->address);
}

marbler_status listener_check(const Listener *listener, struct sockaddr_storage *address,
                              marbler_error *error) {
    TRY(listener_address(listener, address, error));
    if (reach_of(listener->address) == NETWORK && !listener->token && !listener->is_public)
        return BAD_INPUT(error, "listening on %s needs a --token; an SSH tunnel needs neither",
                         listener->address);
    const size_t length = listener->token ? strspn(listener->token, TOKEN_LETTERS) : 0;
    if (listener->token && (listener->token[length] || length < LEAST_TOKEN || length > MOST_TOKEN))
        return BAD_INPUT(error, "a token is %d to %d letters, digits, - or _", LEAST_TOKEN,
                         MOST_TOKEN);
    return MARBLER_OK;
}

/* Any port will do, since a tunnel may have its own. */
bool listener_knows_host(const Listener *listener, const char *host) {
    if (!host) return false;
    const bool is_bracketed = *host == '[';
    const size_t length = strcspn(host + is_bracketed, is_bracketed ? "]" : ":");
    const char *port = host + is_bracketed + length;
    port += is_bracketed && *port;
    char name[HOST_NAME_MAX * 4], own[HOST_NAME_MAX + 1] = "";
    if (length >= sizeof name ||
        (*port && (*port != ':' || port[1 + strspn(port + 1, "0123456789")])))
        return false;
    snprintf(name, sizeof name, "%.*s", (int)length, host + is_bracketed);
    if (strcasecmp(name, "localhost") == 0 || reach_of(name) == LOOPBACK ||
        (listener->host && strcasecmp(name, listener->host) == 0))
        return true;
    if (reach_of(listener->address) == LOOPBACK) return false;
    return reach_of(name) == NETWORK ||
           (gethostname(own, sizeof own) == 0 && strcasecmp(name, own) == 0);
}

bool origin_is_own(const char *origin, const char *host) {
    if (!origin) return true;
    const char *name = strstr(origin, "://");
    return name && strncmp(origin, "http", strlen("http")) == 0 &&
           strcasecmp(name + strlen("://"), host) == 0;
}

/* The comparison takes the same time whichever letter is wrong, so timing tells nothing of the
 * token. */
bool listener_takes_token(const Listener *listener, const char *token) {
    if (!token || strlen(token) != strlen(listener->token)) return false;
    volatile int difference = 0;
    for (size_t i = 0; token[i]; i++) difference |= token[i] ^ listener->token[i];
    return difference == 0;
}
