"""Writing and showing a count. A show outlives its move and holds this scene, so it imports no other."""
