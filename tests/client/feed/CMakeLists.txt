seeker_tests(feed_tests seeker_feed)
