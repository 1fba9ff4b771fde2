"""Requests: their log, their interception, and HAR."""
