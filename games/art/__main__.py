from games.art import sprites

for path, drawing in sprites().items():
    path.write_text(drawing, encoding="utf-8")
    print(f"Drew {path}")
