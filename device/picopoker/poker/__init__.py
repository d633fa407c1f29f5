"""Cards to hands and scores. Nothing here touches hardware or the network."""
