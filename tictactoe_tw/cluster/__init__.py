"""Several nodes as one server. Imported only for ``--cluster``.

Each table runs on one node, its *owner*. A player connected to another node, their *home*, is represented at the
table by a stand-in, and Redis carries commands and events between the two. PostgreSQL holds everything that must
not be lost: who owns what, and the queue. So the answer to every failure is the same: look the table up again and
attach to it.
"""
