/* The floor: one read and two writes a move, with no rules, board, timer or storage. Every game lasts nine moves,
 * and each read is trusted to be one whole command. Usage: relay PORT
 */
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

static struct { int opponent, moves, agrees; } players[1 << 16]; /* By descriptor. */
static int waiting;

static void tell(int player, const char *text) { send(player, text, strlen(text), MSG_NOSIGNAL); }

static void begin(int x, int o) {
    players[x] = (typeof(*players)){.opponent = o};
    players[o] = (typeof(*players)){.opponent = x};
    tell(x, "START x\r\nTURN 10\r\n");
    tell(o, "START o\r\nHOLD 10\r\n");
}

static void obey(int player, const char *line) {
    int opponent = players[player].opponent;
    if (*line == 'M') {
        int is_over = ++players[player].moves == 5;
        char reply[64];
        char *rest = reply + sprintf(reply, "MOVED %c %.3s\r\n", "xo"[players[player].moves == players[opponent].moves],
                                     line + strlen("MOVE "));
        strcpy(rest, is_over ? "DRAW full\r\nAGAIN 30\r\n" : "HOLD 10\r\n");
        tell(player, reply);
        if (!is_over) strcpy(rest, "TURN 10\r\n");
        tell(opponent, reply);
    } else if (*line == 'A') {
        players[player].agrees = 1;
        if (players[opponent].agrees) begin(player, opponent);
        else tell(player, "OK again\r\n");
    } else if (waiting) {
        begin(waiting, player);
        waiting = 0;
    } else {
        waiting = player;
    }
}

static void watch(int poller, int descriptor) {
    epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &(struct epoll_event){EPOLLIN, {.fd = descriptor}});
}

int main(int argc, char **argv) {
    struct sockaddr_in address = {AF_INET, htons(atoi(argv[1])), {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0), poller = epoll_create1(0);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)); /* Connections inherit it. */
    if (bind(listener, (void *)&address, sizeof address) || listen(listener, 1024)) err(1, "listen");
    watch(poller, listener);
    for (;;) {
        struct epoll_event events[256];
        int count = epoll_wait(poller, events, sizeof events / sizeof *events, -1);
        for (int i = 0; i < count; i++) {
            int descriptor = events[i].data.fd;
            char line[128] = "";
            if (descriptor == listener) {
                int player = accept(listener, NULL, NULL);
                watch(poller, player);
                tell(player, "WELCOME 1 guest\r\n");
            } else if (read(descriptor, line, sizeof line - 1) > 0) {
                obey(descriptor, line);
            } else {
                close(descriptor);
            }
        }
    }
}
