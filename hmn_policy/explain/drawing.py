"""What every picture needs in order to show users' text as it is."""

from matplotlib import font_manager

LINE = 0.2  # inches
LONGEST_LABEL = 44  # characters


def label(text: object, longest: int = LONGEST_LABEL) -> str:
    flat, half = " ".join(str(text).split()), longest // 2
    return plain(flat if len(flat) <= longest else f"{flat[:half]}…{flat[1 - half :]}")


def plain(text: str) -> str:
    return text.replace("$", r"\$")  # or two prices would be read as a formula


def font_for(text: str) -> str:
    """Matplotlib takes all of a text from one font, so this is the first that has the letters."""
    letters = {ord(letter) for letter in text if letter.isalpha()}
    for path in (font_manager.findfont("DejaVu Sans"), *sorted(font_manager.findSystemFonts())):
        font = font_manager.get_font(path)
        if all(map(font.get_char_index, letters)):
            font_manager.fontManager.addfont(path)
            return font.family_name
    raise ValueError("No installed font has this text's letters. Install one, or write an .html file.")
