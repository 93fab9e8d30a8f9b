"""What other sites show of this one: previews of links, and embedded replays."""
