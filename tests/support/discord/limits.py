"""Rate limits, on real time, with the headers that Discord sends."""

import math
import time
from collections import deque

GLOBAL_PER_SECOND = 50
# Route: its bucket, and how many requests in how many seconds, for each channel.
_BUCKETS = {
    "send": ("messages", 5, 5),
    "edit": ("messages", 5, 5),
    "history": ("history", 5, 1),
    "create_thread": ("threads", 50, 300),
}


class Limited(Exception):
    def __init__(self, retry_after, scope="user", headers=None):
        self.body = {"message": "You are being rate limited.", "retry_after": retry_after}
        self.body["global"] = scope == "global"
        self.headers = (headers or {}) | {
            "Retry-After": str(math.ceil(retry_after)),
            "X-RateLimit-Scope": scope,
        }
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


class RateLimits:
    def __init__(self):
        self._recent = deque(maxlen=GLOBAL_PER_SECOND)
        self._windows = {}

    def admit(self, route, channel):
        """Count a request and give its headers, or raise Limited."""
        now = time.monotonic()
        if len(self._recent) == GLOBAL_PER_SECOND and now - self._recent[0] < 1:
            raise Limited(self._recent[0] + 1 - now, "global")
        self._recent.append(now)
        bucket, limit, seconds = _BUCKETS.get(route, (route, 1000, 1))
        ends, used = self._windows.get((bucket, channel), (0, 0))
        if now >= ends:
            ends, used = now + seconds, 0
        self._windows[bucket, channel] = ends, used + 1
        left = math.ceil((ends - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": str(left),
        }
        if used >= limit:
            raise Limited(left, headers=headers)
        return headers
