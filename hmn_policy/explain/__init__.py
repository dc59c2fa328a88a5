"""Why a bot replied as it did: what its network attended to, and what it looked up."""
