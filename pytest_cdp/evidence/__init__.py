"""What a test leaves behind: observations, traces, videos and HAR files."""
