-- A pandoc filter for the manual in the packages.

-- A link to a page leads to its HTML. One into the source has nowhere to lead, and becomes plain text.
function Link(link)
  if link.target:find("^%a+:") or link.target:find("^#") then
    return link
  end
  if link.target:find("^%.%./") then
    return link.content
  end
  link.target = link.target:gsub("%.md$", ".html"):gsub("%.md#", ".html#")
  return link
end

function Pandoc(page)
  page.meta.pagetitle = pandoc.utils.stringify(page.blocks[1])
  return page
end
