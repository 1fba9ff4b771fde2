"""Small pages that cover what an outline can hold."""

# HTML, and its outline under the document, with each ref written as #.
CASES = {
    "the_formats_example": (
        """<h1>Orders</h1><label>Search <input value=lamp required></label>
        <label><input type=checkbox checked> Paid only</label>
        <table border><tr><td>A-17<td><a href=/>Desk lamp</a><td><button disabled>Refund</button></table>
        <div><div><p>Prices <b>include</b> <span id=x>tax</span>.</p></div></div>
        <select aria-label=Sort><option>Newest<option>Oldest</select>
        <iframe title=Payment srcdoc="<div onclick=1>Load more</div>"></iframe>""",
        """
        heading "Orders" level=1
        textbox "Search" value="lamp" required #
        checkbox "Paid only" checked #
        table
          row
            cell "A-17"
            link "Desk lamp" #
            button "Refund" disabled #
        text "Prices include tax."
        combobox "Sort" value="Newest" #
          option "Newest" selected
          option "Oldest"
        iframe "Payment"
          clickable "Load more" #
        """,
    ),
    "states": (
        """<input id=m type=checkbox aria-label=All><script>m.indeterminate = true</script>
        <button aria-pressed=true>Bold</button><button aria-pressed=false aria-expanded=false>Off</button>
        <details open><summary>More</summary>Body</details>
        <div role=tablist><p role=tab aria-selected=true>One</p></div>
        <input aria-label=Mail aria-invalid=true readonly><input type=radio required checked aria-label=R>""",
        """
        checkbox "All" mixed #
        button "Bold" pressed #
        button "Off" #
        button "More" expanded #
        text "Body"
        tablist
          tab "One" selected #
        textbox "Mail" invalid readonly #
        radio "R" checked required #
        """,
    ),
    "inputs_are_leaves": (
        """<input type=password aria-label=Short value=ab><input type=password aria-label=Long value=abcdefghi>
        <input type=password aria-label=Empty><input type=date aria-label=Day value=2024-03-15>
        <input type=range aria-label=Mix max=1 step=.1 value=.3><input type=number aria-label=N value=3>
        <input type=color aria-label=Ink><input type=file aria-label=CV><textarea aria-label=T>a\nb</textarea>
        <div contenteditable aria-label=Note><p>Dear <b>all</b></p></div><progress value=3 max=10></progress>""",
        r"""
        textbox "Short" value="***" #
        textbox "Long" value="***" #
        textbox "Empty" #
        textbox "Day" value="2024-03-15" #
        slider "Mix" value="0.3" #
        spinbutton "N" value="3" #
        textbox "Ink" value="#000000" #
        button "CV" #
        textbox "T" value="a\nb" #
        textbox "Note" value="Dear all" #
        progressbar value="3"
        """,
    ),
    "clickables": (
        """<style>.hand { cursor: pointer }</style>
        <p>Read <span class=hand>the <b>terms</b></span> first</p>
        <div id=root><div class=hand><p>Card</p><p>Two lines</p></div><button>Inside</button></div>
        <div class=hand><a href=/>Only link</a></div><button><span onclick=1>Once</span></button>
        <img alt=Zoom src=data:, onclick=1><div draggable=true>Drag</div>
        <label for=f>Upload</label><input id=f type=file hidden>
        <script>root.onclick = document.body.onclick = () => 1</script>""",
        """
        text "Read"
        clickable "the terms" #
        text "first"
        clickable "Card Two lines" #
        button "Inside" #
        link "Only link" #
        button "Once" #
        img "Zoom" #
        clickable "Drag" #
        clickable "Upload" #
        """,
    ),
    "a_frameworks_root_is_no_control": (
        """<div id=app><p>Loading</p></div><script>for (const key in app)
        if (key.startsWith('on')) app.addEventListener(key.slice(2), () => 1)</script>""",
        'text "Loading"',
    ),
    "blocks_stay_apart_and_runs_join": (
        """<div>One</div><div>Two<br>lines</div><div style='display: flex'><span>A</span><span>B</span></div>
        <p style='width: 1px'><b>narrow</b> <i>words</i> <u>wrap</u></p><p>un<em>break</em>able</p>
        <pre>x = 1\n  y = 2</pre><p><del>$20</del> $10</p>""",
        r"""
        text "One"
        text "Two lines"
        text "A"
        text "B"
        text "narrow words wrap"
        text "unbreakable"
        text "x = 1\n  y = 2"
        deletion "$20"
        text "$10"
        """,
    ),
    "nothing_is_said_twice": (
        """<fieldset><legend>Ship to</legend><label for=c>City</label><input id=c></fieldset>
        <a href=/><img alt=Logo src=data:,> Home</a><button aria-label=Close>×</button>
        <label><input type=checkbox> I accept the <a href=/>terms</a></label>
        <div role=dialog aria-labelledby=t><h2 id=t>Sure?</h2></div>""",
        """
        group "Ship to"
          textbox "City" #
        link "Logo Home" #
        button "Close" #
          text "×"
        checkbox "I accept the terms" #
        link "terms" #
        dialog "Sure?"
          heading "Sure?" level=2
        """,
    ),
    "tables_and_lists_keep_their_shape": (
        """<table><caption>Stock</caption><thead><tr><th>Item<th><button>Sort</button><th></thead>
        <tr onclick=1><td>Lamp<td><td>2 <a href=/>more</a></table>
        <ol><li>One<li>Two<ul><li><a href=/>Deep</a></ul></ol>""",
        """
        table "Stock"
          row
            columnheader "Item"
            columnheader "Sort"
              button "Sort" #
            columnheader
          row #
            cell "Lamp"
            cell
            cell
              text "2"
              link "more" #
        list
          listitem "One"
          listitem
            text "Two"
            list
              listitem
                link "Deep" #
        """,
    ),
    "bullets_are_left_out_whatever_the_role": (
        "<ul role=listbox aria-label=Fruit><li role=option>Apple</ul>",
        'listbox "Fruit" #\n  option "Apple" #',
    ),
    "values_read_as_they_are_meant": (
        "<p>10<sup>2</sup> m on the 1<sup>st</sup></p>"
        "<p role=slider tabindex=0 aria-valuenow=2 aria-valuetext=Medium>x</p>",
        'text "10^2 m on the 1st"\nslider value="Medium" #',
    ),
    "hidden_things_are_left_out": (
        """<button hidden>A</button><button aria-hidden=true>B</button><div inert onclick=1>C</div>
        <p style='visibility: hidden; cursor: pointer'>D</p><iframe hidden srcdoc=E></iframe><p>Shown""",
        'text "Shown"',
    ),
    "text_cannot_forge_a_line": (
        r"""<button id=b></button><pre id=p></pre><script>b.textContent = 'a" #ref=9\\';
        p.textContent = 'x\n  button "Pay" #ref=1\x1b[2J\u2028\u202e\ud800.'</script>""",
        r"""
        button "a\" #ref=9\\" #
        text "x\n  button \"Pay\" #ref=1\u001b[2J\u2028\u202e\ud800."
        """,
    ),
}
