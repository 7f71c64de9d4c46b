"""Camera, microphones, loudspeaker and head behind the ports. Each library loads on first use."""
