from tests.languages.test_euphony import AND, OR

LISTS = """async ([names, type]) => {
    const { listOf } = await import("/static/games/js/lib/messages.js");
    return names.map((name) => listOf(["Ana y Iván", "Leo", name], type));
}"""


def test_scripts_join_spanish_lists_as_the_server_does(new_page):
    page = new_page(locale="es-MX")
    page.goto("/contact/")
    for kind, cases in (("conjunction", AND), ("disjunction", OR)):
        for word, names in cases.items():
            expected = [f"Ana y Iván, Leo {word} {name}" for name in names]
            assert page.evaluate(LISTS, [names, kind]) == expected
