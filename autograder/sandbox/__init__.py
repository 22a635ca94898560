"""Run an untrusted package in another process, and stand in for it in this one.

Outside: `remote` talks to a worker that `spawned` or `forked` started, and `standins` and `imports`
make it look like an ordinary package. Inside (standard library only): `boot`, `server`, `worker`,
`exports`, `loader`, `repair`, `output`, `confine` and `seccomp`.
Both sides share `peer`, `framing`, `wire` and `atoms`.
"""
