/* Plays scripted games against servers on loopback. It is in C so that the server is always the slower side.
 *
 * It prints "ready" once everyone is seated. Each line on stdin is answered with the moves since the last one and
 * their MOVE-to-MOVED times in ms: "moves p50 p99 max". A closed loop starts at the first such line. It ends with
 * stdin, or at the first thing that goes wrong. load() in load.py explains the options.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

enum { ARRIVING_AT_ONCE = 64, LIFETIME_SECONDS = 1200, MAX_TIMED = 1 << 22 };
enum { CONTROL = -1, PACER = -2 };
enum { WS_TEXT = 1, WS_PING = 9, WS_PONG = 10 };

/* Clients 2n and 2n + 1 play game n. Spectators come after all the players. */
typedef struct {
    int socket, visits, ply, unread, slots_to_miss;
    bool is_seated, is_upgraded, has_turn;
    double moved_at;
    char input[4096];
} Client;

static int ports[2], port_count, players, spectators, script_length;
static bool splits, uses_websocket, churns, staggers;
static double interval;
static char *terms, *script[256];

static Client *clients;
static int poller, arrived, seated, moves;
static bool is_closed_loop;
static char watched_game[64];
static float latencies[MAX_TIMED];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void watch(int descriptor, int id) {
    struct epoll_event event = {EPOLLIN, {.fd = id}};
    if (epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event)) err(1, "epoll_ctl");
}

static void send_bytes(Client *client, const char *bytes, int length) {
    if (send(client->socket, bytes, length, MSG_NOSIGNAL) != length) err(1, "send");
}

static void send_frame(Client *client, int opcode, const char *payload, int length) {
    char frame[6 + 125] = {0x80 | opcode, 0x80 | length}; /* A mask of zeros leaves the payload as it is. */
    memcpy(frame + 6, payload, length);
    send_bytes(client, frame, 6 + length);
}

static void say(Client *client, const char *format, ...) {
    char line[125];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(line, sizeof line - 2, format, values);
    va_end(values);
    if (uses_websocket) send_frame(client, WS_TEXT, line, length);
    else send_bytes(client, strcat(line, "\r\n"), length + 2);
}

static void dial(Client *client) {
    int id = client - clients, port = ports[(splits ? id : id / 2) % port_count];
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    client->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (client->socket < 0 || connect(client->socket, (void *)&address, sizeof address)) err(1, "connect");
    setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* Closing with a reset leaves nothing in TIME_WAIT, which would use up the ports. */
    setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    watch(client->socket, id);
    if (uses_websocket)
        dprintf(client->socket,
                "GET /play HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n", port);
}

/* A few at a time, or the listen queue would overflow. Spectators need a game to watch first. */
static void bring_more(void) {
    int wanted = seated < players ? players : players + spectators;
    while (arrived < wanted && arrived - seated < ARRIVING_AT_ONCE) dial(&clients[arrived++]);
    if (seated == players + spectators) puts("ready");
}

static void move_if_on_turn(Client *client) {
    if (!client->has_turn) return;
    client->has_turn = false;
    client->moved_at = now();
    say(client, "MOVE %s", script[client->ply]);
}

static bool starts(const char *line, const char *keyword) { return !strncmp(line, keyword, strlen(keyword)); }

static void hear(Client *client, const char *line) {
    int id = client - clients;
    if (starts(line, "MOVED ")) {
        client->ply++;
        if (client->moved_at) latencies[moves++ % MAX_TIMED] = (now() - client->moved_at) * 1e3;
        client->moved_at = 0;
    } else if (starts(line, "TURN ")) {
        if (client->ply >= script_length) errx(1, "the game went on after its script");
        client->has_turn = true;
        if (is_closed_loop) move_if_on_turn(client);
    } else if (starts(line, "START ") || starts(line, "PLAYERS ")) {
        client->ply = 0;
        if (client->is_seated) return;
        client->is_seated = true;
        seated++;
        bring_more();
    } else if (starts(line, "AGAIN ")) {
        if (client->ply != script_length) errx(1, "a game ended before its script");
        if (!churns) say(client, "AGAIN y");
        else if (id % 2) say(client, "AGAIN n");
    } else if (starts(line, "GAME ")) {
        if (id == 0) sscanf(line, "GAME %63s", watched_game);
    } else if (starts(line, "WELCOME ")) {
        if (id < players) say(client, "JOIN %s room=r%d-%d", terms, id / 2, client->visits++);
        else say(client, "WATCH %s", watched_game);
    } else if (churns && starts(line, "BYE declined")) {
        close(client->socket);
        dial(client);
    } else if (starts(line, "ERR ") || starts(line, "BUSY ") || starts(line, "BYE ") || starts(line, "LOBBY")) {
        errx(1, "the server said %s", line);
    }
}

/* These two return where the input that is not yet complete begins. */
static char *take_lines(Client *client, char *start, char *end) {
    for (char *stop; (stop = memchr(start, '\n', end - start)); start = stop + 1) {
        *stop = 0;
        if (*start != ' ') hear(client, start);
    }
    return start;
}

static char *take_frames(Client *client, char *start, char *end) {
    if (!client->is_upgraded) {
        char *blank = memmem(start, end - start, "\r\n\r\n", 4);
        if (!blank) return start;
        if (!starts(start, "HTTP/1.1 101")) errx(1, "the server refused a WebSocket");
        client->is_upgraded = true;
        start = blank + 4;
    }
    while (end - start >= 2) {
        unsigned char *head = (unsigned char *)start;
        char *payload = start + (head[1] < 126 ? 2 : 4);
        if (payload > end) break;
        int length = head[1] < 126 ? head[1] : head[2] << 8 | head[3];
        if (length > end - payload) break;
        if ((head[0] & 15) == WS_PING) send_frame(client, WS_PONG, payload, length);
        else take_lines(client, payload, payload + length);
        start = payload + length;
    }
    return start;
}

static void receive(Client *client) {
    int count = read(client->socket, client->input + client->unread, sizeof client->input - client->unread);
    if (count <= 0) errx(1, "the server closed a connection");
    char *end = client->input + client->unread + count;
    char *rest = (uses_websocket ? take_frames : take_lines)(client, client->input, end);
    client->unread = end - rest;
    memmove(client->input, rest, client->unread);
}

/* Each game has its own slot in the interval, so moves come evenly however slowly the server answers. */
static int start_pacer(void) {
    long nanoseconds = interval * 1e9 / (players / 2);
    struct timespec slot = {nanoseconds / 1000000000, nanoseconds % 1000000000};
    int pacer = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(pacer, 0, &(struct itimerspec){slot, slot}, NULL);
    watch(pacer, PACER);
    return pacer;
}

static void pace(int pacer) {
    static int next;
    uint64_t slots;
    if (read(pacer, &slots, sizeof slots) < 0) err(1, "timerfd");
    for (uint64_t seats = 2 * slots; seats; seats--, next = (next + 1) % players) {
        if (clients[next].slots_to_miss) clients[next].slots_to_miss--;
        else move_if_on_turn(&clients[next]);
    }
}

static int ascending(const void *a, const void *b) { return (*(float *)a > *(float *)b) - (*(float *)a < *(float *)b); }

static void report(void) {
    char line[16];
    if (read(STDIN_FILENO, line, sizeof line) <= 0) exit(0);
    int count = moves < MAX_TIMED ? moves : MAX_TIMED, last = count ? count - 1 : 0;
    qsort(latencies, count, sizeof *latencies, ascending);
    printf("%d %f %f %f\n", moves, latencies[count / 2], latencies[count * 99 / 100], latencies[last]);
    moves = 0;
    is_closed_loop = !interval;
    for (int id = 0; is_closed_loop && id < players; id++) move_if_on_turn(&clients[id]);
}

static void read_options(int argc, char **argv) {
    for (int option; (option = getopt(argc, argv, "p:g:s:i:t:m:xwco")) != -1;) {
        switch (option) {
        case 'p': ports[port_count++] = atoi(optarg); break;
        case 'g': players = 2 * atoi(optarg); break;
        case 's': spectators = atoi(optarg); break;
        case 'i': interval = atof(optarg); break;
        case 't': terms = optarg; break;
        case 'm': while (optarg) script[script_length++] = strsep(&optarg, ","); break;
        case 'x': splits = true; break;
        case 'w': uses_websocket = true; break;
        case 'c': churns = true; break;
        case 'o': staggers = true; break;
        default: exit(2);
        }
    }
}

int main(int argc, char **argv) {
    read_options(argc, argv);
    alarm(LIFETIME_SECONDS);
    setlinebuf(stdout);
    clients = calloc(players + spectators, sizeof *clients);
    for (int id = 0; staggers && id < players; id++) clients[id].slots_to_miss = id / 2 % script_length;
    poller = epoll_create1(0);
    watch(STDIN_FILENO, CONTROL);
    int pacer = interval ? start_pacer() : -1;
    bring_more();
    for (;;) {
        struct epoll_event events[256];
        int count = epoll_wait(poller, events, sizeof events / sizeof *events, -1);
        for (int i = 0; i < count; i++) {
            int id = events[i].data.fd;
            if (id == CONTROL) report();
            else if (id == PACER) pace(pacer);
            else receive(&clients[id]);
        }
    }
}
