from games.art import redraw

redraw()
