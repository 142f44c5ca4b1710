package io.github.nifiqvd.viewer;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.apache.nifi.authorization.AccessDeniedException;
import org.apache.nifi.web.ContentAccess;
import org.apache.nifi.web.ResourceNotFoundException;

/** Answers the frame that NiFi's content viewer opens. NiFi puts its own login filter in front of it. */
public class ViewerServlet extends HttpServlet {

    private static final long serialVersionUID = 1L;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        ContentRequest wanted = ContentRequest.of(
                URI.create(request.getRequestURL().toString()),
                request.getParameter("ref"),
                request.getParameter("clientId"));
        if (wanted == null) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST, "Open this page with View content");
            return;
        }
        ContentAccess access = (ContentAccess) getServletContext().getAttribute("nifi-content-access");
        try (InputStream content = access.getContent(wanted).getContent()) {
            response.setContentType("text/html;charset=UTF-8");
            response.setHeader("Cache-Control", "no-store");
            response.addHeader("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
            QvdPage.write(content, response.getWriter());
        } catch (ResourceNotFoundException _) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND, "The content is no longer there");
        } catch (AccessDeniedException _) {
            response.sendError(HttpServletResponse.SC_FORBIDDEN, "You may not view this content");
        }
    }
}
