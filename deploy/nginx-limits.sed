# Edits /etc/nginx/nginx.conf, since a site's own file cannot set these. Safe to run twice.
# A table's page has two sockets, and nginx holds two connections, each an open file, for a socket.
# One worker may get most of them, so each has room for two full servers of 10,000 sockets.
/^worker_rlimit_nofile /d
s/worker_connections [0-9]+;/worker_connections 40000;/
s/^events \{/worker_rlimit_nofile 65536;\n&/
