"""Posts the daily's winners and a weekly recap, where a server has asked for them."""
